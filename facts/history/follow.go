package history

import "context"

// This file takes a tracer from the names that it starts with to those that moves connect them to.

func (t *tracer) concealName(name string, isStrict bool) {
	if t.names[name] {
		return
	}
	t.names[name] = true
	for _, touch := range t.memory.byPath[name] {
		t.note(touch, isStrict)
	}
}

func (t *tracer) note(touch *touch, isStrict bool) {
	if isStrict {
		t.secret[touch.new] = true
	}
	if hasParent := len(touch.commit.parents) > 0; hasParent && (touch.old == 0 || isStrict && touch.new == 0) {
		t.pending = append(t.pending, touch)
	}
}

// concealOrigin conceals the file that a commit, or with "" an uncommitted change, moved to a concealed name.
func (t *tracer) concealOrigin(name, commit string, isStrict bool) {
	if !t.reader.isFile(name) || t.reader.isHidden(name) {
		t.concealName(name, isStrict)
		return
	}
	if !isStrict {
		return
	}
	if commit != "" && t.followers[commit] == nil {
		t.followers[commit] = descendants(commit, t.children())
	}
	isLater := t.followers[commit]
	if commit != "" && !isLater[t.reader.disk.tree.Head] {
		return // Another branch moved it, and here it is still in plain view.
	}
	// The name is another file's now. What was written to it since the move is that file's.
	isOwn := map[blob]bool{}
	for _, touch := range t.memory.byPath[name] {
		isOwn[touch.new] = isOwn[touch.new] || isLater[touch.commit.id] || t.public[touch.new]
	}
	var earlier []*touch
	for _, touch := range t.memory.byPath[name] {
		if touch.new != 0 && !isOwn[touch.new] && !t.versions[pathBlob{name, touch.new}] {
			earlier = append(earlier, touch)
		}
	}
	for _, touch := range earlier {
		t.versions[pathBlob{name, touch.new}] = true
		t.note(touch, true)
	}
}

// follow searches the pending commits for moves, until those lead to no new name.
func (t *tracer) follow(ctx context.Context, isStrict bool) error {
	isGuessed := map[*commitRecord]bool{}
	for len(t.pending) > 0 {
		touches := t.pending
		t.pending = nil
		if err := t.memory.learnMoves(ctx, t.reader.repository, touches); err != nil {
			return err
		}
		for _, touch := range touches {
			if commit := touch.commit; commit.moves.isUnknown && touch.old == 0 && !isGuessed[commit] {
				isGuessed[commit] = true
				t.concealRemovals(commit, isStrict)
			}
			t.followMoves(touch, touch.commit.moves, isStrict)
		}
	}
	return nil
}

func (t *tracer) followMoves(touch *touch, moves *moves, isStrict bool) {
	for _, move := range moves.to[touch.path] {
		if isStrict || move.Status == 'R' {
			t.concealOrigin(move.Old.Path, touch.commit.id, isStrict)
		}
	}
	if touch.new != 0 {
		return
	}
	for _, move := range moves.from[touch.path] {
		if !t.reader.isFile(move.New.Path) {
			t.concealName(move.New.Path, isStrict)
		}
	}
}

// concealRemovals takes every file that a commit removed for the origin, where the clone can't tell which it was.
func (t *tracer) concealRemovals(commit *commitRecord, isStrict bool) {
	for _, other := range commit.touches {
		if other.new == 0 {
			t.concealOrigin(other.path, commit.id, isStrict)
		}
	}
}
