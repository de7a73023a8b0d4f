package object

import "unicode"

// Edit costs: a change of letter case is half of any other edit.
const (
	editCost = 2
	caseCost = 1
	// longestSuggested bounds the quadratic comparison.
	longestSuggested = 40
)

// NearestName returns the candidate that name most likely misspells, or "".
func NearestName(name string, candidates []string) string {
	nearest, nearestCost := "", 0
	for _, candidate := range candidates {
		if candidate == name || max(len(name), len(candidate)) > longestSuggested {
			continue
		}
		// At most a third of the characters may differ.
		allowed := (len(name) + len(candidate) + 3) * editCost / 6
		if cost := editDistance([]rune(name), []rune(candidate)); cost <= allowed && (nearest == "" || cost < nearestCost) {
			nearest, nearestCost = candidate, cost
		}
	}
	return nearest
}

func editDistance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j * editCost
	}
	for i, x := range a {
		diagonal := row[0]
		row[0] = (i + 1) * editCost
		for j, y := range b {
			change := editCost
			if x == y {
				change = 0
			} else if unicode.ToLower(x) == unicode.ToLower(y) {
				change = caseCost
			}
			diagonal, row[j+1] = row[j+1], min(diagonal+change, row[j]+editCost, row[j+1]+editCost)
		}
	}
	return row[len(b)]
}
