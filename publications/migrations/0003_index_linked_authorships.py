from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("profiles", "0001_initial"),
        ("publications", "0002_claimed_links"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="authorship",
            index=models.Index(
                condition=models.Q(("person__isnull", False)),
                fields=["publication", "person", "link"],
                name="authorship_linked",
            ),
        ),
    ]
