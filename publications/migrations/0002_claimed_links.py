from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("publications", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="authorship",
            name="link",
            field=models.CharField(
                blank=True,
                choices=[
                    ("confirmed", "Chosen by hand"),
                    ("own_file", "From the member's own list"),
                    ("claimed", "Claimed, with no printed name"),
                    ("orcid", "Same ORCID iD"),
                    ("name", "Same name"),
                    ("evidence", "Compatible name, with evidence"),
                ],
                max_length=10,
                verbose_name="linked by",
            ),
        ),
    ]
