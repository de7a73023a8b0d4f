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
	// methods holds those of each type that the file declares.
	methods map[string][]Declaration
}

func outlineGo(source string) []Declaration {
	// After an error the parser still returns what it understood, but only with AllErrors past the tenth.
	tree, _ := parser.ParseFile(gotoken.NewFileSet(), "", source, parser.SkipObjectResolution|parser.AllErrors)
	if tree == nil {
		return nil
	}
	file := goFile{source, tree.FileStart, map[string][]Declaration{}}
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
	receiver := receiverName(function)
	isPrivate := !function.Name.IsExported() && function.Name.Name != "main" || receiver != "" && !ast.IsExported(receiver)
	return []Declaration{{f.text(from, to), depth, isPrivate}}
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
			}
		}
	}
	if len(values) > maxValueNames {
		values = append(values[:maxValueNames], "… "+strconv.Itoa(len(values)-maxValueNames)+" more")
	}
	if len(values) > 0 {
		all = append(all, Declaration{Signature: group.Tok.String() + " " + strings.Join(values, ", ")})
	}
	return all
}

func (f goFile) typeWithMethods(spec *ast.TypeSpec) []Declaration {
	end := spec.End()
	var members []Declaration
	switch body := spec.Type.(type) {
	case *ast.StructType:
		end = body.Pos() + gotoken.Pos(len("struct"))
	case *ast.InterfaceType:
		end = body.Pos() + gotoken.Pos(len("interface"))
		for _, method := range body.Methods.List {
			isPrivate := len(method.Names) > 0 && !method.Names[0].IsExported()
			members = append(members, Declaration{f.text(method.Pos(), method.End()), 1, isPrivate})
		}
	}
	members = append(members, f.methods[spec.Name.Name]...)
	delete(f.methods, spec.Name.Name)
	return append([]Declaration{{"type " + f.text(spec.Pos(), end), 0, !spec.Name.IsExported()}}, members...)
}
