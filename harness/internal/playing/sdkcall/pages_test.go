package sdkcall

import "testing"

func TestAListingEndsWhateverItsTokens(t *testing.T) {
	for name, c := range map[string]struct {
		after   func(token string) string
		items   int
		endless bool
	}{
		"three pages":      {func(token string) string { return map[string]string{"": "a", "a": "b"}[token] }, 3, false},
		"a ring of tokens": {func(token string) string { return map[string]string{"": "a", "a": "b", "b": "a"}[token] }, 3, true},
		"ever new tokens":  {func(token string) string { return token + "a" }, maxPages, true},
	} {
		input := map[string]any{"StackName": "app"}
		all, err := List(input, "Items", func(asked map[string]any) (map[string]any, error) {
			token, _ := asked["NextToken"].(string)
			return map[string]any{"Items": []any{asked}, "NextToken": c.after(token)}, nil
		})
		if len(all) != c.items || (err != nil) != c.endless || all[len(all)-1]["StackName"] != "app" || len(input) != 1 {
			t.Errorf("%s: %d items, error %v, and the input became %v", name, len(all), err, input)
		}
	}
}
