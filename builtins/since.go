package builtins

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// parseSince reads git_log's since. Git would take what it can't read for the present moment,
// and a date alone for that day at the present time.
func parseSince(text string, now time.Time) (time.Time, error) {
	trimmed := strings.TrimSpace(text)
	for _, clock := range []string{"", "T15:04", "T15:04:05", " 15:04", " 15:04:05"} {
		for _, zone := range []string{"", "Z07:00", "Z0700", " Z0700", " Z07:00"} {
			if date, err := time.ParseInLocation(time.DateOnly+clock+zone, trimmed, now.Location()); err == nil {
				return date, nil
			}
		}
	}
	words := strings.Replace(strings.ToLower(trimmed), "yesterday", "1 day", 1)
	parts := regexp.MustCompile(`^(?:(\d{1,6})|an?|one|last)[ .]*(second|minute|hour|day|week|month|year)s?(?:[ .]+ago)?$`).FindStringSubmatch(words)
	if parts == nil {
		return now, fmt.Errorf(`since must be an ISO 8601 date or time, or like "2 weeks ago", not '%s'`, text)
	}
	count, _ := strconv.Atoi(cmp.Or(parts[1], "1"))
	switch parts[2] {
	case "year":
		return now.AddDate(-count, 0, 0), nil
	case "month":
		return now.AddDate(0, -count, 0), nil
	}
	seconds := map[string]int64{"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 7 * 86_400}[parts[2]]
	return time.Unix(now.Unix()-int64(count)*seconds, 0), nil
}
