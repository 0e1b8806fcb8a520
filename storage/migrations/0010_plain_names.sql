ALTER TABLE people RENAME COLUMN habits TO notification_settings;
ALTER TABLE mailboxes RENAME COLUMN puzzles TO unparsed_count;
ALTER TABLE tables RENAME COLUMN trouble TO delivery_error;
ALTER TABLE tables RENAME COLUMN trouble_since TO delivery_error_since;
ALTER TABLE log RENAME COLUMN way_back TO reverse_delta;
ALTER TABLE log RENAME COLUMN happenings TO events;

-- The bot's own bookkeeping. Players' notes were never here.
ALTER TABLE notes RENAME TO meta;

-- Players' private notes, the moves that they are previewing, and unread notices about their orders.
ALTER TABLE papers RENAME TO seat_data;
DROP INDEX papers_by_seat;
CREATE INDEX seat_data_by_seat ON seat_data (game, seat);

ALTER TABLE awaited RENAME TO turn_clocks;
DROP INDEX awaited_by_time;
CREATE INDEX turn_clocks_by_time ON turn_clocks (due_at) WHERE due_at IS NOT NULL;

ALTER TABLE news RENAME TO announcements;
ALTER TABLE announcements RENAME COLUMN offer TO action;
DROP INDEX news_by_game;
CREATE INDEX announcements_by_game ON announcements (game);
ALTER TABLE news_names RENAME TO announcement_names;
ALTER TABLE announcement_names RENAME COLUMN news TO announcement;
DROP INDEX news_names_by_person;
CREATE INDEX announcement_names_by_person ON announcement_names (person);
ALTER TABLE outbox RENAME COLUMN news TO announcement;

ALTER TABLE shown RENAME TO last_questions;
ALTER TABLE last_questions RENAME COLUMN trial TO preview;
ALTER TABLE requests RENAME TO mod_requests;
