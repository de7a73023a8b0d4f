package gitcmd

import (
	"context"
	"slices"
	"strings"
)

// config is what reading a repository needs to know of its own settings, included files too.
type config struct {
	isBare  bool
	filters []string
	// isPartial says that a remote holds objects which this clone may lack.
	isPartial bool
	// settings holds the last value of each key, the user's own included.
	settings map[string]string
}

func (r *Repository) readConfig(ctx context.Context) (config, error) {
	output, err := r.run(ctx, r.Root, "config", "--list", "--includes", "--show-scope", "-z")
	if err != nil {
		return config{}, err
	}
	own := config{settings: map[string]string{}}
	for pair := range slices.Chunk(records(output), 2) {
		key, value, hasValue := strings.Cut(pair[len(pair)-1], "\n")
		own.settings[key] = value
		if scope := pair[0]; len(pair) < 2 || scope == "system" || scope == "global" || scope == "command" {
			continue
		}
		section, rest, _ := strings.Cut(key, ".")
		lastDot := strings.LastIndexByte(rest, '.')
		switch {
		case key == "core.bare":
			own.isBare = !hasValue || slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
		case key == "extensions.partialclone" || section == "remote" && strings.HasSuffix(key, ".promisor"):
			own.isPartial = true
		case section == "filter" && lastDot >= 0:
			own.filters = append(own.filters, rest[:lastDot])
		case strings.HasPrefix(key, "lfs.extension."):
			// The user's own LFS filter would run the program that this names.
			own.filters = append(own.filters, "lfs")
		}
	}
	slices.Sort(own.filters)
	own.filters = slices.Compact(own.filters)
	return own, nil
}

// withoutAnyFilter turns off the user's filters too, for text that a snippet may have written:
// Git LFS, for one, would store it in the repository.
func (c config) withoutAnyFilter() []string {
	c.filters = nil
	for key := range c.settings {
		if name, isFilter := strings.CutPrefix(key, "filter."); isFilter && strings.Contains(name, ".") {
			c.filters = append(c.filters, name[:strings.LastIndexByte(name, '.')])
		}
	}
	slices.Sort(c.filters)
	c.filters = slices.Compact(c.filters)
	return c.withoutFilters()
}

// withoutFilters gives the options that turn the repository's filters off.
func (c config) withoutFilters() []string {
	var args []string
	for _, name := range c.filters {
		for _, setting := range []string{"clean", "process", "required"} {
			key := "filter." + name + "." + setting
			if strings.Contains(name, "=") {
				// -c would end the key at that "=", and leave the filter on.
				args = append(args, "--config-env="+key+"="+emptyVariable)
			} else {
				args = append(args, "-c", key+"=")
			}
		}
	}
	return args
}
