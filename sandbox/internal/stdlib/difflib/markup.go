package difflib

// The fixed parts of HtmlDiff's page. The class names are those that existing style sheets for it use.
const (
	pageMarkup = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="%(charset)s">
<title>Differences</title>
<style>%(styles)s</style>
</head>
<body>
%(table)s%(legend)s</body>
</html>
`

	stylesMarkup = `
.diff { border-collapse: collapse; font: 13px ui-monospace, monospace }
.diff td, .diff th { padding: 0 0.6em; white-space: pre }
.diff tbody + tbody { border-top: 2px dotted gray }
.diff_header { background: whitesmoke; color: dimgray; text-align: end }
.diff_next a { text-decoration: none }
.diff_add { background: palegreen }
.diff_sub { background: lightpink }
.diff_chg { background: khaki }
`

	legendMarkup = `<p>Text is <span class="diff_add">added</span>, <span class="diff_sub">removed</span> or
<span class="diff_chg">changed</span>. An arrow leads to the next change.</p>
`
)
