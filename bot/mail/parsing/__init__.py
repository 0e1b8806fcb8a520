"""From the bytes of a mail to the lines that its sender meant for us. Nothing here does I/O."""
