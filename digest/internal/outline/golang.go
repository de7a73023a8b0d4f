package outline

import (
	"go/ast"
	"go/parser"
	gotoken "go/token"
	"strconv"
	"strings"
)

// maxValueNames keeps a long enumeration to one short line.
const maxValueNames = 4

type goFile struct {
	source string
	start  gotoken.Pos
	lines  *gotoken.FileSet
	// methods holds those of each type that the file declares.
	methods map[string][]Declaration
}

func outlineGo(source string) []Declaration {
	// After an error the parser still returns what it understood, but only with AllErrors past the tenth.
	lines := gotoken.NewFileSet()
	tree, _ := parser.ParseFile(lines, "", source, parser.SkipObjectResolution|parser.AllErrors)
	if tree == nil {
		return nil
	}
	file := goFile{source, tree.FileStart, lines, map[string][]Declaration{}}
	for _, declaration := range tree.Decls {
		if group, isGroup := declaration.(*ast.GenDecl); isGroup && group.Tok == gotoken.TYPE {
			for _, spec := range group.Specs {
				file.methods[spec.(*ast.TypeSpec).Name.Name] = nil
			}
		}
	}
	var outside []ast.Decl
	for _, declaration := range tree.Decls {
		if function, isFunction := declaration.(*ast.FuncDecl); isFunction {
			receiver := receiverName(function)
			if methods, isDeclared := file.methods[receiver]; isDeclared {
				file.methods[receiver] = append(methods, file.function(function, 1)...)
				continue
			}
		}
		outside = append(outside, declaration)
	}
	var all []Declaration
	for _, declaration := range outside {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			all = append(all, file.function(declaration, 0)...)
		case *ast.GenDecl:
			all = append(all, file.group(declaration)...)
		}
	}
	return all
}

// line ignores //line comments, which speak of another file.
func (f goFile) line(position gotoken.Pos) int {
	return f.lines.PositionFor(min(position, f.start+gotoken.Pos(max(0, len(f.source)-1))), false).Line
}

func (f goFile) declare(kind string, name *ast.Ident, signature string, whole ast.Node) Declaration {
	start := f.line(whole.Pos())
	return Declaration{
		Name: name.Name, Kind: kind, Signature: signature, IsPrivate: !name.IsExported(),
		Line: start, NameLine: f.line(name.Pos()), EndLine: max(start, f.line(whole.End()-1)),
	}
}

func (f goFile) tokens(from, to gotoken.Pos) tokens {
	end := max(0, min(int(to-f.start), len(f.source)))
	return lex(golang, f.source[max(0, min(int(from-f.start), end)):end])
}

// text is the source on one line, with the semicolons that its line ends stood for.
func (f goFile) text(from, to gotoken.Pos) string {
	t := f.tokens(from, to)
	for i := 1; i < len(t); i++ {
		if t[i].startsLine && t[i].isWord && (t[i-1].isWord || isOneOf(t[i-1].text, ") } "+stringToken)) {
			t[i-1].text += ";"
		}
	}
	return t.String()
}

func (f goFile) function(function *ast.FuncDecl, depth int) []Declaration {
	from, to := function.Pos(), function.Type.End()
	if !f.tokens(from, to).isBalanced() {
		return nil
	}
	found := f.declare(Function, function.Name, f.text(from, to), function)
	found.Depth, found.IsPrivate = depth, found.IsPrivate && found.Name != "main"
	if receiver := receiverName(function); receiver != "" {
		found.Kind, found.Parent, found.IsPrivate = Method, receiver, found.IsPrivate || !ast.IsExported(receiver)
	}
	return []Declaration{found}
}

func receiverName(function *ast.FuncDecl) (name string) {
	if function.Recv != nil && len(function.Recv.List) > 0 {
		ast.Inspect(function.Recv.List[0].Type, func(node ast.Node) bool {
			if identifier, isIdentifier := node.(*ast.Ident); isIdentifier && name == "" {
				name = identifier.Name
			}
			return name == ""
		})
	}
	return name
}

func (f goFile) group(group *ast.GenDecl) []Declaration {
	var all []Declaration
	var values []string
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			all = append(all, f.typeWithMethods(spec)...)
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				if name.IsExported() {
					values = append(values, name.Name)
				}
				if name.Name != "_" {
					all = append(all, f.value(group.Tok, name, spec))
				}
			}
		}
	}
	if len(values) > maxValueNames {
		values = append(values[:maxValueNames], "… "+strconv.Itoa(len(values)-maxValueNames)+" more")
	}
	if len(values) > 0 {
		all = append(all, Declaration{Signature: group.Tok.String() + " " + strings.Join(values, ", "), Line: f.line(group.Pos())})
	}
	return all
}

func (f goFile) value(keyword gotoken.Token, name *ast.Ident, spec *ast.ValueSpec) Declaration {
	found := f.declare(Variable, name, keyword.String()+" "+name.Name, spec)
	if found.isDetail = true; keyword == gotoken.CONST {
		found.Kind = Constant
	}
	return found
}

func (f goFile) typeWithMethods(spec *ast.TypeSpec) []Declaration {
	kind, end := Type, spec.End()
	var members []Declaration
	switch body := spec.Type.(type) {
	case *ast.StructType:
		kind, end = "struct", body.Pos()+gotoken.Pos(len("struct"))
	case *ast.InterfaceType:
		kind, end = "interface", body.Pos()+gotoken.Pos(len("interface"))
		for _, method := range body.Methods.List {
			member := Declaration{Signature: f.text(method.Pos(), method.End())}
			if len(method.Names) > 0 {
				member = f.declare(Method, method.Names[0], member.Signature, method)
			}
			member.Depth = 1
			members = append(members, member)
		}
	}
	members = append(members, f.methods[spec.Name.Name]...)
	delete(f.methods, spec.Name.Name)
	return append([]Declaration{f.declare(kind, spec.Name, "type "+f.text(spec.Pos(), end), spec)}, members...)
}
