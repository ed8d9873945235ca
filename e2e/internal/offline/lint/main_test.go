package lint

import (
	"testing"

	"argohealth/e2e/entrypoint"
)

func TestMain(m *testing.M) {
	entrypoint.Init()
	m.Run()
}
