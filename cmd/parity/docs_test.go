package main

import (
	"io/fs"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cfn-parity/cfn-parity/emulator"
)

var (
	shellBlock  = regexp.MustCompile("(?s)```sh\n(.*?)```")
	anyBlock    = regexp.MustCompile("(?s)```.*?```")
	localURL    = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^):]*))?\)`)
	pageHeading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug   = regexp.MustCompile(`[^\pL\pN _-]`)
)

// pages gives the text of each page of the manual, by its path.
func pages(t *testing.T) map[string]string {
	t.Helper()
	files := []string{filepath.Join("..", "..", "README.md")}
	err := filepath.WalkDir(filepath.Join("..", "..", "docs"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	texts := map[string]string{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		texts[file] = string(text)
	}
	return texts
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	texts := pages(t)
	for file, text := range texts {
		for _, link := range localLink.FindAllStringSubmatch(anyBlock.ReplaceAllString(text, ""), -1) {
			target, anchor := file, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(file), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", file, err)
			} else if anchor != "" && !slices.Contains(anchorsOf(texts[target]), anchor) {
				t.Errorf("%s: %s has no heading for #%s", file, target, anchor)
			}
		}
	}
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(text string) (anchors []string) {
	for _, found := range pageHeading.FindAllStringSubmatch(anyBlock.ReplaceAllString(text, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return anchors
}

// TestCommandsInTheDocsWork runs each line of each "sh" block, page by page, on one area of the
// suites. A command that needs AWS or the reader's own project stands in another kind of block.
func TestCommandsInTheDocsWork(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	for file, text := range pages(t) {
		if !shellBlock.MatchString(text) {
			continue
		}
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			reader := newReader(t)
			for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
				for line := range strings.Lines(strings.ReplaceAll(strings.TrimSpace(block[1]), "\\\n", "")) {
					reader.types(strings.TrimSpace(line))
				}
			}
		})
	}
}

// reader follows a page in a folder of their own, with an emulator that has one fault.
type reader struct {
	t           *testing.T
	folder, url string
	exports     string
}

func newReader(t *testing.T) *reader {
	server := httptest.NewServer(replacing("DescribeChangeSet", "UNAVAILABLE", "AVAILABLE")(emulator.New(emulator.Options{})))
	t.Cleanup(server.Close)
	return &reader{t: t, folder: t.TempDir(), url: server.URL}
}

func (r *reader) types(line string) {
	line = localURL.ReplaceAllString(line, r.url)
	line = strings.NewReplacer("go run ./cmd/parity", "parity", "SCENARIO", "an-empty-change-set-fails-and").Replace(line)
	program, _, _ := strings.Cut(line, " ")
	switch {
	case program == "export":
		r.exports += line + "\n"
		return
	case slices.Contains([]string{"make", "go"}, program):
		return // .ci/run runs these, in the checkout
	case strings.HasPrefix(line, "parity serve"):
		line += " --help" // it would never end, so only its flags are checked
	case strings.Contains(line, "repro.sh"):
		program = "aws"
	}
	if _, err := exec.LookPath(program); err != nil {
		r.t.Logf("not run, for want of %s: %s", program, line)
		return
	}
	cmd := exec.CommandContext(r.t.Context(), "sh", "-c", r.exports+line)
	cmd.Dir = r.folder
	cmd.Env = append(readersEnvironment(r.folder, r.url), "PARITY_LABEL_FILTER=nochange")
	output, err := cmd.CombinedOutput()
	want := "0"
	if (strings.HasPrefix(line, "parity run --target") || strings.HasPrefix(line, "parity explore")) && !strings.Contains(line, "--gaps") {
		want = "1" // the fault shows
	}
	if code := exitCodeOf(err); code != want {
		r.t.Fatalf("%s\nexit code %s, want %s\n%s", line, code, want, output)
	}
}

// readersEnvironment makes a client reach the reader's emulator, and never the tester's own
// account, whatever a page says.
func readersEnvironment(folder, url string) []string {
	return append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "AWS_") || strings.HasPrefix(v, "PARITY_") }),
		"AWS_ENDPOINT_URL="+url, "AWS_REGION=us-east-1", "AWS_DEFAULT_REGION=us-east-1", "AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test",
		"AWS_EC2_METADATA_DISABLED=true", "AWS_CONFIG_FILE="+os.DevNull, "AWS_SHARED_CREDENTIALS_FILE="+os.DevNull,
		"PARITY_LEDGER="+filepath.Join(folder, "ledger"))
}
