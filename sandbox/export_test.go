package sandbox

// Plain returns the configuration with the interpreter's caches, fusion and inlining turned off.
func (c Config) Plain() Config {
	c.isPlain = true
	return c
}
