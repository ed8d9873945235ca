package evaluate

import (
	"errors"
	"fmt"

	"argohealth/e2e/internal/base/input"
)

// confinement is a single line, so that errors keep their line numbers.
const confinement = `print, dofile, loadfile, _printregs, io, package.loaded.io, package.loaders[2] = function() end ` +
	`if os then os.exit, os.execute, os.getenv, os.setenv, os.remove, os.rename, os.tmpname = nil end `

// confine takes files, processes and the environment away from a script, and silences print.
// Argo's VM grants all of them under useOpenLibs, but here the script is somebody else's and the
// machine is the user's; and os.exit(0) would end the program with the code of a pass.
func confine(script string) string {
	switch err := input.CheckSyntax("", script); {
	case errors.Is(err, input.ErrScriptTooLong):
		return fmt.Sprintf("error(%q, 0)", "not run: "+input.ErrScriptTooLong.Error())
	case err != nil:
		return script // it cannot run, and Argo's message keeps its column
	}
	return confinement + script
}
