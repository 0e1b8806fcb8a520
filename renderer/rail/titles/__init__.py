"""The words of the titles whose rules differ from those that `Style` describes."""
