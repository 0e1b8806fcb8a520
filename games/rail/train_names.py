"""How messages and pictures name a kind of train."""


def train_label(name: str) -> str:
    """Name a kind of train in a sentence: "2H", but "2-train"."""
    return name if name[1:] else f"{name}-train"
