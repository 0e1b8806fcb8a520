"""How much of a mail is read. Within these limits the cost is linear in its size."""

LARGEST_MAIL = 12 * 1024 * 1024  # a reply carries our picture back, and may attach a game file
MOST_RAW_LINES = 250_000  # the largest mail, in base64, has 165,000
OVERSIZE_PREFIX = 256 * 1024  # what is still read of a mail beyond either, to learn whom to tell

MOST_PARTS = 100
DEEPEST = 10
MOST_HEADERS = 500  # in each part
LONGEST_HEADER = 2000  # the standard library's parsers are quadratic in this

LONGEST_TEXT = 2 * 1024 * 1024  # bytes of plain text, or of HTML
MOST_TAGS = 50_000
MOST_LINES = 10_000  # with quotes
MOST_NEW_LINES = 300
LONGEST_EVERYTHING = 200_000

MOST_FILES = 3
MOST_ADDRESSES = 50
MOST_PARENTS = 50
