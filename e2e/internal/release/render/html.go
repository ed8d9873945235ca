package render

import (
	"embed"
	"html/template"
	"io"
	"sync"
)

//go:embed report.html report.css
var pageFiles embed.FS

// The page is parsed on first use, so that commands without a report do not pay for it.
var pageTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report.html").Funcs(template.FuncMap{
		"verdict":   verdict,
		"moments":   newMoments,
		"chart":     newChart,
		"clockNote": clockNote,
		"mark":      mark,
		"observed":  observed,
		"seconds":   seconds,
		"millis":    millis,
	}).ParseFS(pageFiles, "report.html", "report.css"))
})

func writeHTML(w io.Writer, p page) error {
	return pageTemplate().Execute(w, p)
}
