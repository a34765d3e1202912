from django.db import models
from django.utils import timezone

from profiles.journal.tracking import Attachment
from profiles.models import Person


class Correction(Attachment):
    """A mistake on a profile that a visitor reported."""

    untracked = ("is_resolved",)

    person = models.ForeignKey(Person, models.CASCADE, related_name="corrections")
    message = models.TextField("what is wrong?", max_length=2000)
    reply_to = models.EmailField("your e-mail address, if you would like a reply", blank=True)
    at = models.DateTimeField("reported", default=timezone.now, editable=False)
    is_resolved = models.BooleanField("resolved", default=False)

    class Meta(Attachment.Meta):
        ordering = ["is_resolved", "-at"]
        verbose_name = "reported mistake"

    def __str__(self) -> str:
        return self.message[:80]
