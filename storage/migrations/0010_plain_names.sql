ALTER TABLE people RENAME COLUMN habits TO notification_settings;
ALTER TABLE mailboxes RENAME COLUMN puzzles TO unparsed_count;
ALTER TABLE tables RENAME COLUMN trouble TO delivery_error;
ALTER TABLE tables RENAME COLUMN trouble_since TO delivery_error_since;
ALTER TABLE log RENAME COLUMN way_back TO reverse_delta;
