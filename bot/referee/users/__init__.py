"""What concerns one person across their games: settings and personal data."""
