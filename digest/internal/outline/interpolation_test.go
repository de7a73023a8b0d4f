package outline

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestRepeatedInterpolationsCostLittle(t *testing.T) {
	for name, units := range map[string][]string{
		"a.rs": {"a!(", `a!("{a}")`}, "a.sh": {"((", "<<A\n$(", "\"`", "${"}, "a.swift": {`#"\#(`}, "a.cs": {`$"""{`}, "a.rb": {"<<~A\n#{"},
	} {
		for _, unit := range units {
			started := time.Now()
			Uses(name, strings.Repeat(unit, 64<<10/len(unit))+"\nA\n", "a")
			assert.Less(t, time.Since(started), 3*time.Second, "%s of %q", name, unit)
		}
	}
}

func TestUsesWithinInterpolations(t *testing.T) {
	for _, c := range []struct {
		name         string
		uses, others []string
	}{
		{"a.rs", []string{
			`println!("{total}")`, `println!("{total:>5}")`, `format!("{{{total}}}")`, `write!(f, r#""{total:?}""#)`, `print!("{:>total$}", 1)`,
			`print!("{a:.total$}")`, `assert_eq!(a, "b", "{total}")`, `log::info!(target: "a", "{total}")`, `f(vec![format!("\n{total}")])`,
		}, []string{
			`println!("{{total}} total")`, `f("{total}")`, `println!("{}", "{total}")`, `assert_eq!(a, "{total}")`, `vec!["{total}"]`,
			`m!(f("{total}"))`, `print!("\u{total}")`, `print!("{a:total}")`, `if !("{total}") {}`, `m!(br"{total}")`,
		}},
		{"a.php", []string{"<<<A\n{$o->total()}\nA;", "<<<\"A\"\n it's $o->total\n A;", `"$o?->total"`, "`ls {$o->total()}`"},
			[]string{"<<<'A'\n{$o->total()}\nA;", "<<<A\ntotal \\$o->total\nA;", `"$total $o->a->total"`}},
		{"a.sh", []string{
			"cat <<A\nit's $(total)\nA", "cat <<-A\n\t$(\ntotal\n)\n\tA", "cat <<A\n$total\nA", "cat <<A\n`total`\nA", `"${total}"`, `"$total"`, `${total:-1}`,
			`$total.txt`, `"$a$total-b"`, `${#total}`, `${a:-${b}$total}`, "\"`total`\"", `"$((total-1))"`, `((total--))`, `"$(f $total:a)"`,
		}, []string{
			"cat <<'A'\n$(total)\nA", "cat <<\"A\"\n$total\nA", "cat <<\\A\n$total\nA", "cat <<A\n\\$total total\nA", `'$total'`, `"\$total"`,
			`"$$total"`, `"$totals"`, `${a:-${b}total}`, "\"`a` total\"", `((a)); total-b`,
		}},
		{"a.rb", []string{`%Q(#{total})`, `a = %(a (b) #{total})`, `%W[#{total}]`, `%r{#{total}}`, `%x(#{total})`, `%I[#{total}]`, `"#@total"`, "<<~A\n#{f(\ntotal)}\nA"},
			[]string{`%q(#{total})`, `%w[#{total}]`, `%i[#{total}]`, `%Q(total \#{total})`, "<<~A\n\\#{total}\nA", "<<~'A'\n#{total}\nA"}},
		{"a.kt", []string{`"$a$total"`, `"""$total.b"""`}, []string{`"\$total"`, `"$a.total"`}},
		{"a.dart", []string{`'$total'`}, []string{`r'$total'`, `'\$total'`}},
		{"a.scala", []string{`s"$total"`, `f"""$total%d"""`}, []string{`"$total"`, `s"$$total"`}},
		{"a.swift", []string{`f(#"\#(total)"#)`}, []string{`f(#"\(total)"#)`}},
		{"a.cs", []string{`$"""{total}"""`, `$$"""{a} {{total}}"""`}, []string{`"""{total}"""`, `$$"""{total}"""`}},
	} {
		// The first line opens PHP, and the last shows that the string has ended.
		read := func(code string) (lines []int, last int) {
			return Uses(c.name, "<?php\n"+code+"\ntotal", "total"), 3 + strings.Count(code, "\n")
		}
		for _, code := range c.uses {
			lines, last := read(code)
			before, _, _ := strings.Cut(code, "total")
			assert.Equal(t, []int{2 + strings.Count(before, "\n"), last}, lines, "%s: %s", c.name, code)
		}
		for _, code := range c.others {
			lines, last := read(code)
			assert.Equal(t, []int{last}, lines, "%s: %s", c.name, code)
		}
	}
}
