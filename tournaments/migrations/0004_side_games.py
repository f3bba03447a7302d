from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_name_creators"),
    ]

    operations = [
        migrations.RenameField(
            model_name="player",
            old_name="pods_only",
            new_name="side_games_only",
        ),
        migrations.AlterField(
            model_name="game",
            name="format",
            field=models.CharField(default="grand-melee", max_length=32),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="role",
            field=models.CharField(
                choices=[
                    ("organizer", "Organizer"),
                    ("judge", "Judge"),
                    ("table", "Table"),
                    ("pods", "Side Table"),
                    ("player", "Player"),
                    ("spectator", "Spectator"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="pass",
            name="role",
            field=models.CharField(
                choices=[
                    ("organizer", "Organizer"),
                    ("judge", "Judge"),
                    ("table", "Table"),
                    ("pods", "Side Table"),
                    ("player", "Player"),
                    ("spectator", "Spectator"),
                ],
                max_length=16,
            ),
        ),
    ]
