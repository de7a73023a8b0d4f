package stdlib

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// mostUnnamed is how many arguments a function may read by position, as a[0].
const mostUnnamed = 3

// unnamedReads lists where a function that reads more than mostUnnamed arguments reads one other than to name it.
func unnamedReads(signature *ast.FuncType, body *ast.BlockStmt) (reads []token.Pos) {
	for _, field := range signature.Params.List {
		if types.ExprString(field.Type) != "[]o.Value" || len(field.Names) == 0 || field.Names[0].Name != "a" {
			continue
		}
		highest, naming := 0, map[ast.Expr]bool{}
		ast.Inspect(body, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncLit:
				return !slices.ContainsFunc(node.Type.Params.List, func(f *ast.Field) bool { return len(f.Names) > 0 && f.Names[0].Name == "a" })
			case *ast.AssignStmt:
				for _, value := range node.Rhs {
					// A reader such as t.Index(a[3]) names its argument too.
					if call, ok := value.(*ast.CallExpr); ok && len(call.Args) == 1 {
						value = call.Args[0]
					}
					naming[value] = node.Tok == token.DEFINE
				}
			case *ast.IndexExpr:
				if index, err := strconv.Atoi(types.ExprString(node.Index)); err == nil && types.ExprString(node.X) == "a" {
					if highest = max(highest, index); !naming[node] {
						reads = append(reads, node.Pos())
					}
				}
			}
			return true
		})
		if highest < mostUnnamed {
			return nil
		}
	}
	return reads
}

func offenders(t *testing.T, path string, source any) (places []string) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, parser.SkipObjectResolution)
	require.NoError(t, err)
	ast.Inspect(file, func(node ast.Node) bool {
		var reads []token.Pos
		switch function := node.(type) {
		case *ast.FuncDecl:
			reads = unnamedReads(function.Type, function.Body)
		case *ast.FuncLit:
			reads = unnamedReads(function.Type, function.Body)
		}
		if len(reads) > 0 {
			places = append(places, positions.Position(reads[0]).String())
		}
		return true
	})
	return places
}

func TestFunctionsWithManyParametersNameThem(t *testing.T) {
	require.Len(t, offenders(t, "bad.go", "package p; func f(a []o.Value) { last := a[3]; use(a[0], last) }"), 1)
	require.Empty(t, offenders(t, "good.go", "package p; func f(a []o.Value) { first, last := a[0], t.Truth(a[3]); use(first, last) }"))

	require.NoError(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") {
			assert.Empty(t, offenders(t, path, nil), "unpack the arguments into named variables first")
		}
		return err
	}))
}
