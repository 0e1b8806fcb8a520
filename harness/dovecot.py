"""A real IMAP server as a child process. Any name logs in with PASSWORD, to a maildir of its own."""

import grp
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

PASSWORD = "correct-horse"
PROGRAM = shutil.which("dovecot", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"]))
CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
first_valid_gid = 0
mail_location = maildir:{folder}/mail/%n:INDEX=MEMORY
mail_fsync = never
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={uid} gid={gid} home={folder}/mail/%n
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap {{
  service_count = 0
}}
service imap-login {{
  service_count = 0
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""
"""`service_count = 0` reuses a process for many logins, as starting two for each would be most of a mail test."""


def free_port() -> int:
    """Return a port for a server that sets SO_REUSEADDR. For a minute, the system hands it to nobody else."""
    with socket.create_server(("127.0.0.1", 0)) as probe, socket.create_connection(probe.getsockname()):
        probe.accept()[0].close()  # the end that closes first keeps its port, in TIME_WAIT
        return int(probe.getsockname()[1])


class Dovecot:
    """A Dovecot server on loopback, with its own configuration and mail in a temporary folder."""

    def __init__(self, certificate: Path | None = None, password: str = PASSWORD) -> None:
        """With a certificate (a PEM file that holds its key too), port offers STARTTLS and tls_port is implicit."""
        # Not under pytest's folder, which is closed to other users and too long a path for a socket.
        self.folder = Path(tempfile.mkdtemp(prefix="dovecot-"))
        self.folder.chmod(0o755)
        (self.folder / "mail").mkdir()
        self.owner = pwd.getpwuid(os.geteuid()) if os.geteuid() else pwd.getpwnam("nobody")  # it refuses root
        self.port, self.tls_port = free_port(), free_port() if certificate else 0
        config = CONFIG.format(
            folder=self.folder,
            user=self.owner.pw_name,
            group=grp.getgrgid(self.owner.pw_gid).gr_name,
            uid=self.owner.pw_uid,
            gid=self.owner.pw_gid,
            password=password,
            port=self.port,
            tls_port=self.tls_port,
        )
        if certificate:
            config += f"ssl = yes\nssl_cert = <{certificate}\nssl_key = <{certificate}\n"
        (self.folder / "dovecot.conf").write_text(config, encoding="utf-8")
        self._process: subprocess.Popen[bytes] | None = None
        self._count = 0

    def start(self) -> None:
        if self._process:
            return
        assert PROGRAM, "Dovecot is not installed"
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(
                [PROGRAM, "-F", "-c", self.folder / "dovecot.conf"], stdout=log, stderr=log
            )
        deadline = time.monotonic() + 30
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                with socket.create_connection(("127.0.0.1", self.port), timeout=10) as connection:
                    if connection.recv(4) == b"* OK":
                        return
            except OSError:
                time.sleep(0.02)
        self.stop()
        raise RuntimeError(f"Dovecot did not start:\n{(self.folder / 'log').read_text()}")

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.terminate()
            process.wait(30)

    def remove(self) -> None:
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def new_user(self) -> str:
        self._count += 1
        user = f"bot{self._count}"
        for part in ("", "new", "cur", "tmp"):
            (self._maildir(user) / part).mkdir()
            self._chown(self._maildir(user) / part)
        self.renumber(user)
        return user

    def file(self, user: str, raw: bytes) -> None:
        """Write to the maildir as a delivery agent does, so that mail arrives even while Dovecot is stopped."""
        self._count += 1
        draft = self._maildir(user) / "tmp" / f"{1_000_000_000 + self._count}.test"  # numbered in the order of names
        draft.write_bytes(raw)
        self._chown(draft)
        draft.rename(self._maildir(user) / "new" / draft.name)

    def files(self, user: str) -> list[Path]:
        """Return the mails in order. A file's time is when it was received, and its name ends in its flags."""
        return sorted(self._maildir(user).glob("[nc][eu][wr]/*"), key=lambda path: path.name)

    def renumber(self, user: str) -> None:
        """Give the mailbox a new UIDVALIDITY."""
        self._count += 1
        numbering = self._maildir(user) / "dovecot-uidlist"
        numbering.write_text(f"3 V{self._count} N1\n")
        self._chown(numbering)

    def _maildir(self, user: str) -> Path:
        return self.folder / "mail" / user

    def _chown(self, path: Path) -> None:
        os.chown(path, self.owner.pw_uid, self.owner.pw_gid)
