import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("directory", "0001_initial"),
        ("profiles", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="correction",
            options={
                "base_manager_name": "objects",
                "ordering": ["is_resolved", "-at"],
                "verbose_name": "reported mistake",
            },
        ),
        migrations.AlterModelOptions(
            name="invitation",
            options={"base_manager_name": "objects", "ordering": ["-id"]},
        ),
        migrations.AlterField(
            model_name="correction",
            name="at",
            field=models.DateTimeField(default=django.utils.timezone.now, editable=False, verbose_name="reported"),
        ),
        migrations.AlterField(
            model_name="invitation",
            name="organization",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="invitations",
                to="profiles.organization",
                verbose_name="editor of",
            ),
        ),
    ]
