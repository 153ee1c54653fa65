package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/logline"
	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

var pastedLog = &command{name: "log line", run: runPastedLog}

// runPastedLog also follows a log file that a terminal hands over a line at a time. As with `load`, each kind of
// message is explained once, and the other lines get no answer.
func runPastedLog(c *call) error {
	told := c.toldOfLog
	c.toldOfLog = nil
	if strings.Contains(c.args, "\n") || told == nil && !logline.InFile(false, c.args) {
		return c.explainLog(c.args)
	}
	if told == nil {
		told = map[string]bool{}
		c.say("This is an Unreal log. I will explain each message that I know, the first time that it comes.")
	}
	if c.pasting = logline.InFile(true, c.args); c.pasting {
		c.toldOfLog = told
	}
	report := logline.Read(c.args)
	kinds := report.Unknown
	for _, f := range report.Findings {
		kinds = append(kinds, f.Phrase)
	}
	if len(kinds) == 0 || told[kinds[0]] {
		return nil
	}
	told[kinds[0]] = true
	return c.explainLog(c.args)
}

// explainLog says what the lines of an Unreal log mean, each kind once.
func (c *call) explainLog(log string) error {
	report := logline.Read(log)
	for _, f := range report.Findings {
		if report.Lines > 1 {
			heading := fmt.Sprintf("Line %s: %s", text.Number(f.Line), f.Phrase)
			if f.Times > 1 {
				heading += fmt.Sprintf(" (%s times)", text.Number(f.Times))
			}
			c.emit(text.Remark(text.Bold(heading)))
		}
		c.emit(text.Markdown(f.Explanation)...)
		c.emit(text.Paragraph(c.furtherReading(f.Message)...))
	}
	switch unknown := report.Unknown; {
	case len(unknown) > 0:
		c.say("I do not know the message %q.", text.Clip(unknown[0], 200))
		if len(unknown) > 1 {
			c.say("The log has %s of networking that I do not know.", text.Count(len(unknown)-1, "more warning"))
		}
		c.say("`clinic WORDS` looks a symptom up.")
	case len(report.Findings) == 0:
		c.say("Read %s of an Unreal log, and found no message that I know.", text.Count(report.Lines, "line"))
	}
	return nil
}

func (c *call) furtherReading(m *logline.Message) []output.Text {
	chapter := text.Chapter(fmt.Sprintf("See chapter %d.", m.Chapter), m.Chapter)
	i := slices.IndexFunc(c.config.Clinic, func(entry Lesson) bool { return entry.Name == m.Clinic })
	if i < 0 || m.Clinic == "" {
		return []output.Text{chapter}
	}
	title := text.Plain(fmt.Sprintf(" reproduces it: %q. ", c.config.Clinic[i].Title))
	return []output.Text{text.Command(fmt.Sprint("clinic ", i+1)), title, chapter}
}
