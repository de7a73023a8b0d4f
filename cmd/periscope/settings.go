package main

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/periscope/periscope/bridge"
	"github.com/periscope/periscope/builtins"
)

// settings holds the flags that commands share.
type settings struct {
	options                 bridge.Options
	isJSON                  bool
	recordPath, replayPath  string
	journalPath, resumePath string
	patchPath               string
	// handlesSignals is set by a command that has its own use for SIGHUP and SIGTERM.
	handlesSignals bool
}

func (s *settings) addJSONFlag(command *cobra.Command) {
	command.Flags().BoolVar(&s.isJSON, "json", false, "print JSON")
}

// addSandboxFlags adds the flags that say what a snippet may do.
func (s *settings) addSandboxFlags(command *cobra.Command) {
	flags, o := command.Flags(), &s.options
	flags.Func("timeout", "end a snippet after `DURATION` (default 30s)", func(text string) (err error) {
		o.Limits.Timeout, err = parseDuration(text)
		return err
	})
	flags.Func("memory", "end a snippet that holds more than `SIZE` (default 256MiB)", func(text string) (err error) {
		o.Limits.Memory, err = parseMemory(text)
		return err
	})
	flags.Func("max-output", "keep `SIZE` of a snippet's output, as head and tail (default 64KiB)", func(text string) error {
		size, err := parseSize(text)
		o.Limits.MaxOutput = int(min(size, math.MaxInt32))
		return err
	})
	flags.Func("max-wait", "end a snippet that has waited `DURATION` for tools and searches (default 3m)", func(text string) (err error) {
		o.Limits.MaxWait, err = parseDuration(text)
		return err
	})
	flags.StringVar(&o.ToolsFile, "tools", "", "offer the tools of the MCP servers that the JSON in `FILE` lists")
	flags.Func("allow", "grant a `CAPABILITY`: facts, search (both on by default), fetch, files, edits or history", appendCapabilities(&o.Allow))
	flags.Func("deny", "withhold a `CAPABILITY`, even if it is allowed", appendCapabilities(&o.Deny))
	var names []string
	for _, capability := range builtins.Capabilities() {
		names = append(names, string(capability))
	}
	for _, flag := range []string{"allow", "deny"} {
		_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
	}
	flags.StringArrayVar(&o.Libraries, "lib", nil, "let snippets read and import from `DIR`; repeat it for more")
	_ = command.MarkFlagDirname("lib")
	s.addFilterFlags(command)
}

// addFilterFlags adds the flags that say which files a workspace shows.
func (s *settings) addFilterFlags(command *cobra.Command) {
	command.Flags().Func("hide", "take the files that `GLOB` matches out of reach; repeat it for more", addGlob(&s.options.Hide))
	command.Flags().Func("expose", "bring in the ignored files that `GLOB` matches; repeat it for more", addGlob(&s.options.Expose))
}

// addGlob refuses what looks like a list, as --allow takes one: as a glob it would match nothing, and so hide nothing.
func addGlob(globs *[]string) func(string) error {
	return func(glob string) error {
		for i, depth := 0, 0; i < len(glob); i++ {
			switch glob[i] {
			case '\\':
				i++
			case '{', '[':
				depth++
			case '}', ']':
				depth--
			case ',':
				if depth == 0 {
					return errors.New(`want one glob: repeat the flag, or write {a,b}; a comma in a name is \,`)
				}
			}
		}
		*globs = append(*globs, glob)
		return nil
	}
}

// addSessionFlags adds every flag of a command that runs snippets.
func (s *settings) addSessionFlags(command *cobra.Command) {
	s.addSandboxFlags(command)
	flags, o := command.Flags(), &s.options
	flags.StringVar(&s.recordPath, "record", "", "write every host call and its result to `FILE`")
	flags.StringVar(&s.replayPath, "replay", "", "answer host calls from `FILE`, touching neither workspace nor network")
	flags.Func("on-miss", "with --replay, meet a call that it lacks by `ACTION`: error (the default) or live", func(text string) error {
		if o.LiveOnMiss = text == "live"; !o.LiveOnMiss && text != "error" {
			return errors.New("want error or live")
		}
		return nil
	})
	flags.StringVar(&s.journalPath, "journal", "", "write the whole session to `FILE`, for --resume, rerun and report")
	flags.StringVar(&s.resumePath, "resume", "", "go on with the session whose journal is `FILE`")
	flags.Func("input", "set a variable, given as `NAME=JSON`", s.addInput)
	flags.StringVar(&s.patchPath, "patch", "", "write the staged edits to `FILE` at exit, as a patch for git apply")
	flags.BoolVar(&o.Apply, "apply", false, "write each snippet's edits to the disk if it succeeds, and roll them back if it fails")
	flags.BoolVar(&o.InProcess, "in-process", false, "run without a worker process, and so without hard limits; for trusted code")
	flags.Func("max-age", "reload between snippets once facts are `DURATION` old (default never)", func(text string) (err error) {
		o.MaxAge, err = parseDuration(text)
		if errors.Is(err, errZero) {
			o.MaxAge, err = time.Nanosecond, nil // Every fact is that old.
		}
		return err
	})
	flags.Func("seed", "fix random and uuid with the integer `N`", func(text string) error {
		seed, err := strconv.ParseInt(text, 10, 64)
		if o.Seed = &seed; err != nil {
			return errors.New("want an integer of at most 64 bits")
		}
		return nil
	})
	flags.Func("now", "fix the clock at `TIME`, such as 2026-03-14T09:30:00Z", func(text string) error {
		now, err := parseTime(text)
		o.Now = &now
		return err
	})
}

func appendCapabilities(list *[]builtins.Capability) func(string) error {
	return func(text string) error {
		for name := range strings.SplitSeq(text, ",") {
			*list = append(*list, builtins.Capability(strings.TrimSpace(name)))
		}
		return nil
	}
}

var errZero = errors.New("it must be above zero")

func parseDuration(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	switch {
	case err != nil || duration < 0:
		return 0, errors.New("want a duration with its unit, such as 500ms, 30s or 5m")
	case duration == 0:
		return 0, errZero
	}
	return duration, nil
}

// parseSize reads bytes with an optional unit. KB, MB and GB are powers of 1,000; the others, of 1,024.
// parseMemory takes a bare 512 for a slip, since nobody means that many bytes.
func parseMemory(text string) (int64, error) {
	if bytes, err := strconv.Atoi(text); err == nil && bytes > 0 && bytes < 1<<20 {
		return 0, errors.New("that is only " + plural(bytes, "byte") + "; give a unit, as in 256MiB")
	}
	return parseSize(text)
}

func parseSize(text string) (int64, error) {
	digits := strings.TrimRight(strings.ToLower(text), "kmgib ")
	scale := map[string]float64{
		"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9,
		"k": 1 << 10, "kib": 1 << 10, "m": 1 << 20, "mib": 1 << 20, "g": 1 << 30, "gib": 1 << 30,
	}[strings.TrimSpace(strings.ToLower(text)[len(digits):])]
	number, err := strconv.ParseFloat(digits, 64)
	size := number * scale
	switch {
	case err != nil || scale == 0 || !(size >= 0 && size < 1<<62):
		return 0, errors.New("want a size such as 4096, 64KiB or 256MiB")
	case size < 1:
		return 0, errZero
	}
	return int64(size), nil
}

// parseTime reads ISO 8601. A time without a zone is in UTC, the sandbox's local zone.
func parseTime(text string) (time.Time, error) {
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04Z07:00", "2006-01-02T15:04", time.DateOnly} {
		if moment, err := time.Parse(layout, text); err == nil {
			return moment, nil
		}
	}
	return time.Time{}, errors.New("want a time such as 2026-03-14, 2026-03-14T09:30 or 2026-03-14T09:30:00+01:00")
}
