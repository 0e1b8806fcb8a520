"""What a request to Discord can raise."""

import discord
from aiohttp import ClientError

REQUEST_ERRORS = (discord.HTTPException, OSError, ClientError)
"""Discord refused, or could not be reached. A timeout is an OSError."""
