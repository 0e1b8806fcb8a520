"""The name under which Legacy registers its rules for the odds."""

from games.pandemic.odds.rules import odds_rules

particulars = odds_rules
