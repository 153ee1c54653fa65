//go:build proof

package site

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

func TestProofOwnFilesInABrowser(t *testing.T) {
	const header = "UCLASS()\r\nclass A%s : public AActor\r\n{\r\n\tGENERATED_BODY()\r\n" +
		"\tUPROPERTY(Replicated)\r\n\tint32 Fuel = %d;\r\n};\r\n"
	project := filepath.Join(t.TempDir(), "My Game")
	for name, text := range map[string]string{
		"Source/Torch.h": fmt.Sprintf(header, "Torch", 41), "Intermediate/Torch.h": "{",
		"Config/DefaultEngine.ini": "[SystemSettings]\nnet.MaxRPCPerNetUpdate=7\nToken=hunter2\n",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(project, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(project, name), []byte(text), 0o666))
	}
	b := newLiveTab(t)
	b.playground("")
	b.click(".shelf")
	b.do(chromedp.SetUploadFiles(chromedp.CSS(".own input[webkitdirectory]"), []string{project}))
	b.shows(".entry:last-child", "My Game/Source/Torch.h:")

	b.run(fmt.Sprintf(`{ const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([%q], "Lamp.h"));
		document.querySelector(".log").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true })) }`,
		fmt.Sprintf(header, "Lamp", 100)))
	b.shows(".entry:last-child", "Lamp.h:")

	b.run(fmt.Sprintf(`document.querySelector(".live textarea").value = %q`, fmt.Sprintf(header, "Stove", 1000)))
	b.keys(kb.Enter)
	b.shows(".entry:last-child .output", "the class Stove")

	b.click(".shelf")
	recording, err := filepath.Abs("../../../../tests/release/testdata/format1.replay")
	require.NoError(t, err)
	b.do(chromedp.SetUploadFiles(chromedp.CSS(".own input[multiple]"), []string{recording}))
	b.shows(".entry", "Every bit of every packet")
	b.shows(".log", `type decode "format1.replay" story`)
	b.enter("decode format1.replay story only=Rung", "Rung = 1")

	b.reload()
	b.enter("spawn Torch a; spawn Lamp b; spawn Stove c; a.Fuel + b.Fuel + c.Fuel", "1141")
	b.enter("net.MaxRPCPerNetUpdate", "= 7")
	require.NotContains(t, b.value(`JSON.stringify(localStorage)`), "hunter2")

	b.click(".share")
	b.eventually(`document.querySelector(".shared")`)
	link := b.value(`document.querySelector(".shared").hash`)
	b.enter("reset; 6 * 7", "42")
	b.follow(link, "a shared experiment")
	b.enter("a.Fuel + b.Fuel + c.Fuel", "1141")
}
