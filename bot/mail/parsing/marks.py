"""The first and last lines of every mail that we send, by which we know it when it is quoted back."""

MARKER = "Turnpost: write your reply above this line."
END_MARK = "Turnpost reference "
