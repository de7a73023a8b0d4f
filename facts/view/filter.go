package view

import "github.com/periscope/periscope/facts"

// Filter says what is hidden, and what is exposed.
func (v *View) Filter() facts.Filter { return v.options.Filter }
