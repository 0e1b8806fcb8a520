-- Other addresses that a mailbox's secret has come from. Only a confirmed one may act for it.
CREATE TABLE mail_senders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    mailbox INTEGER NOT NULL REFERENCES mailboxes ON DELETE CASCADE,
    address TEXT NOT NULL,
    game INTEGER NOT NULL,  -- whose secret it last used
    asked_at INTEGER NOT NULL,
    confirmed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (mailbox, address)
);
CREATE INDEX mail_senders_by_address ON mail_senders (address);

-- The number that follows the secret in a mail's reference. It is random, but older mails showed their id.
ALTER TABLE mail_sent ADD COLUMN code INTEGER NOT NULL DEFAULT 0;
UPDATE mail_sent SET code = id;

-- Whose share of the day's quota a mail counts against.
ALTER TABLE mail_out ADD COLUMN payer TEXT NOT NULL DEFAULT '';
UPDATE mail_out SET payer = 'mail:' || mailbox;
ALTER TABLE mail_sent ADD COLUMN payer TEXT;  -- cleared after a day
CREATE INDEX mail_sent_by_payer ON mail_sent (payer, at) WHERE payer IS NOT NULL;

-- Why the provider last refused a mail, and whether it has taken other mail since it first did.
ALTER TABLE mail_out ADD COLUMN refusal TEXT;
ALTER TABLE mail_out ADD COLUMN isolated INTEGER NOT NULL DEFAULT 0;
CREATE INDEX mail_refused ON mail_out (isolated) WHERE refusal IS NOT NULL;
