package history

import (
	"crypto/sha256"
	"database/sql"
)

// Channel is a way by which news is told.
type Channel string

// The channels.
const (
	Output Channel = "output"
	Notify Channel = "notify"
)

// Update is what one visit to a site leaves behind.
type Update struct {
	Site    Site
	Version *Version           // nil if there is no new one
	News    map[Channel][]byte // a record as JSON, for each channel that must tell it
}

// Save stores all of the updates or none. So no version is ever stored without its news.
func (s *Store) Save(updates []Update) error {
	tx, err := s.db.Begin()
	if err != nil {
		return s.explain(err)
	}
	defer tx.Rollback()
	for _, u := range updates {
		if err := u.save(tx); err != nil {
			return s.explain(err)
		}
	}
	return s.explain(tx.Commit())
}

func (u Update) save(tx *sql.Tx) error {
	if v := u.Version; v != nil {
		var sum any
		if v.HasBody {
			hash := sha256.Sum256(v.Body)
			sum = hash[:]
			// An empty slice is bound as NULL.
			if _, err := tx.Exec(`INSERT INTO files VALUES (?, coalesce(?, x'')) ON CONFLICT DO NOTHING`, sum, v.Body); err != nil {
				return err
			}
		}
		if _, err := tx.Exec(`INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?)`, u.Site.Origin, v.Number, v.Time.Unix(), v.Status, v.Event, v.Summary, sum); err != nil {
			return err
		}
	}
	for channel, record := range u.News {
		if _, err := tx.Exec(`INSERT INTO outbox (channel, record) VALUES (?, ?)`, channel, string(record)); err != nil {
			return err
		}
	}
	_, err := tx.Exec(`REPLACE INTO sites VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, u.Site.columns()...)
	return err
}

// Untold visits the records that a channel has yet to tell, the oldest first.
func (s *Store) Untold(channel Channel, visit func(record []byte) error) error {
	return s.explain(s.each(`SELECT record FROM outbox WHERE channel = ? ORDER BY id`, []any{channel}, func(rows *sql.Rows) error {
		var record []byte
		if err := rows.Scan(&record); err != nil {
			return err
		}
		return visit(record)
	}))
}

// Told empties a channel's outbox.
func (s *Store) Told(channel Channel) error {
	_, err := s.db.Exec(`DELETE FROM outbox WHERE channel = ?`, channel)
	return s.explain(err)
}
