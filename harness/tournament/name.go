package tournament

// Name returns the name that the entrant has in a record.
func (e Entrant) Name() string { return e.name }
