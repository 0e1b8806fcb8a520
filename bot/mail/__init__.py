"""The email front end.

`service` polls the mailbox. `parsing` turns a mail into lines, `inbound` checks its sender and carries them out, and
`outbound` writes and sends the replies. `inbound/bounces.py` deals with mail that comes back.
"""
