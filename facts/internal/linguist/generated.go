package linguist

import (
	"path"
	"strings"
)

// IsGenerated reports whether a path is one that a tool writes. It covers enry's rules for names, whose
// regular expressions cost more than the rest of a scan, and adds names that enry knows only by content.
func IsGenerated(file string) bool {
	folder, name := path.Split(file)
	for part := range strings.SplitSeq(folder, "/") {
		switch part {
		case ".idea", "Pods", "node_modules", "Godeps", "__generated__", "htmlcov", ".sqlx":
			return true
		}
	}
	switch name {
	case "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "go.sum", "go.work.sum", "Cargo.toml.orig",
		".terraform.lock.hcl", "Package.resolved", "packages.lock.json":
		return true
	}
	name = strings.ToLower(name)
	if strings.HasPrefix(name, ".pnp.") || strings.HasPrefix(name, "zz_generated") {
		return true
	}
	extension := path.Ext(name)
	var endings []string
	switch extension {
	case ".lock", ".lockb", ".nib", ".xcworkspacedata", ".xcuserstate":
		return true
	case ".go":
		endings = []string{".pb", ".pb.gw", ".gen", "_generated"}
	case ".py", ".pyi":
		endings = []string{"_pb2", "_pb2_grpc"}
	case ".js", ".mjs", ".css", ".ts", ".tsx":
		endings = []string{".min", "-min", "_pb", ".generated", ".gen"}
	case ".map":
		endings = []string{".js", ".css"}
	case ".c", ".cc", ".h", ".php", ".swift":
		endings = []string{".pb", ".pb-c", ".zep"}
	case ".cs", ".vb":
		endings = []string{".designer", ".feature", ".g", ".generated"}
	case ".dart":
		endings = []string{".g", ".freezed", ".pb"}
	case ".rb":
		endings = []string{"_pb"}
	case ".pas":
		endings = []string{"_tlb"}
	}
	for _, ending := range endings {
		if strings.HasSuffix(strings.TrimSuffix(name, extension), ending) {
			return true
		}
	}
	return false
}
