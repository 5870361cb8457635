"""The languages that the bot speaks. English is the source, and the others have catalogues here."""
