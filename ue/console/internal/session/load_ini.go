package session

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/inifile"
	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/script"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/internal/world"
	"github.com/replbook/replbook/ue/console/output"
)

// isIniOrLog reports whether `load` should take a file for one of Unreal's. A script may have any name, but a saved
// one says what it is, and another has no sections or log lines at its start.
func isIniOrLog(name, contents string) bool {
	extension := strings.ToLower(path.Ext(name))
	if extension != ".ini" && extension != ".log" {
		return false
	}
	for line := range strings.Lines(contents) {
		if !inifile.IsComment(line) {
			word, _ := script.Cut(line)
			command, _ := classify(strings.TrimSpace(line))
			return word != "#" && (command == statement || strings.HasPrefix(line, "Log ")) // "Log file open"
		}
	}
	return true
}

// loadIniOrLog reads a file if it is an ini file or a log.
func (c *call) loadIniOrLog(name string, data []byte) (was bool, err error) {
	contents, err := script.DecodeCpp(data)
	switch {
	case !isIniOrLog(name, contents):
		return false, nil
	case err != nil:
		return true, fmt.Errorf("%s: %w", name, err)
	case strings.EqualFold(path.Ext(name), ".log"):
		return true, c.explainLog(contents)
	}
	defer func(first int) { c.group(first, c.text) }(len(c.history))
	if err := c.readIni(contents, true); err != nil {
		return true, fmt.Errorf("%s: %w", name, err)
	}
	return true, nil
}

var pastedIni = &command{name: "ini"}

func init() { pastedIni.run = runPastedIni } // it runs entries, and the dispatch of those refers to it

// runPastedIni reads sections, up to any line that assigns to one of the script's own labels: that is a statement.
func runPastedIni(c *call) error {
	lines, section, keys := strings.Split(c.args, "\n"), "", 0
	for i, line := range lines {
		if inifile.IsSection(line) {
			section = line
		} else if c.isStatement(inifile.KeyOf(line)) {
			if err := c.readIni(strings.Join(lines[:i], "\n"), false); err != nil {
				return err
			}
			return c.runAll(c.ctx, c.clean(strings.Repeat("\n", i)+strings.Join(lines[i:], "\n")), c.inOn)
		} else if !inifile.IsComment(line) {
			keys++
		}
	}
	c.section = section
	return c.readIni(c.args, keys > 1)
}

func (s *Session) isStatement(key string) bool {
	label, _, dotted := strings.Cut(key, ".")
	return dotted && s.world.Lang.Knows(label)
}

// withSection follows an ini file that a terminal hands over a line at a time, and gives each line its heading.
func (s *Session) withSection(input string) string {
	section, key := s.section, inifile.KeyOf(input)
	if section != "" && !strings.Contains(strings.TrimSpace(input), "\n") {
		if inifile.IsComment(input) {
			return ""
		} else if key != "" && !s.isStatement(key) {
			return script.Excerpt{Text: section + "\n" + input}.Packed()
		}
	}
	s.section = ""
	return input
}

// Unreal reads 60.0 and 60.f where it wants 60.
var wholeNumber = regexp.MustCompile(`^(\d+)\.0*f?$|^(\d*\.\d+)f$`)

// readIni gives `config` the keys that it can take, and says why not of the other networking keys.
func (c *call) readIni(contents string, counted bool) error {
	if len(contents) > limits.ScriptBytes {
		return fmt.Errorf("an ini file may have %s at most", text.Count(limits.ScriptBytes, "byte"))
	}
	keys, others, err := inifile.Read(contents)
	if err != nil {
		return err
	}
	var words, unused []string
	for _, key := range keys {
		word := key.Name + "=" + wholeNumber.ReplaceAllString(key.Value, "$1$2")
		if reason := c.whyUnused(key, word); reason != "" {
			unused = append(unused, reason)
		} else {
			words = append(words, word)
		}
	}
	if counted {
		c.say("Read %s about networking, and ignored %s.", text.Count(len(keys), "key"), text.Count(others, "other"))
	}
	const most = 20
	for _, reason := range unused[:min(len(unused), most)] {
		c.emit(text.Indent(2, text.Say("%s.", text.Clip(reason, 300))))
	}
	if len(unused) > most {
		c.say("%s more are not used.", text.Number(len(unused)-most))
	}
	if len(words) == 0 {
		return nil
	}
	c.say("Set %s.", strings.Join(words, ", "))
	c.cause(output.Effect{Kind: output.HistoryRewritten}) // so that a shared link holds none of the file's other keys
	return c.runAll(c.ctx, "config "+strings.Join(words, " "), false)
}

func (c *call) whyUnused(key inifile.Key, word string) string {
	_, notVariable := world.FindVariable(c.world.Settings(), key.Name)
	switch {
	case strings.EqualFold(key.Name, "net.SubObjects.DefaultUseSubObjectReplicationList"):
		return key.Name + " is always on under Iris here; otherwise a class sets bReplicateUsingRegisteredSubObjectList"
	case !isConfigKey(key.Name) && (notVariable != nil || !strings.Contains(key.Name, ".")):
		return key.Name + " is not modelled" + nearest(key.Name)
	case key.Belongs != "":
		return fmt.Sprintf("%s is not used: it is in [%s], and is read here from [%s]",
			key.Name, cmp.Or(strings.TrimPrefix(key.Section, "DEFAULT"), "no section"), key.Belongs)
	}
	if err := applyConfig(new(world.Setup), word); err != nil {
		return err.Error() + ", so it is not used"
	}
	return ""
}
