package dashboard

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/lanekeeper/lanekeeper/internal/text"
)

//go:embed templates static
var files embed.FS

// page is what goes into the layout.
type page struct {
	// Template is the name that a file in templates/ defines. It is given View.
	Template string
	View     any
	Title    string
	// Status is 200 if it is left out.
	Status int
	// Section is the entry of the navigation to mark: "board", "review" or "dispatch".
	Section string
	// Styles and Scripts name files in static/.
	Styles, Scripts []string
	// Live is everyLane or oneLane(…). When that changes, the browser fetches the
	// page again and updates each element that has an id and data-live: see live.js.
	Live string
}

// frame is the layout's view.
type frame struct {
	page
	Body      template.HTML
	Workspace string
	Wall      bool
}

// parseTemplates makes one set of all files, so a page can use another's parts.
func (s *Server) parseTemplates() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"path":      s.path,
		"laneRoute": laneRoute,
		"printable": text.Printable,
		"count":     text.Count,
		"lower":     strings.ToLower,
		"age":       func(t time.Time) string { return duration.ShortHumanDuration(max(0, time.Since(t))) },
	}).ParseFS(files, "templates/*.html"))
}

// render writes a whole page, or nothing.
func (s *Server) render(w http.ResponseWriter, p page) error {
	var body strings.Builder
	if err := s.templates.ExecuteTemplate(&body, p.Template, p.View); err != nil {
		return err
	}
	return s.fragment(w, p.Status, "layout", frame{p, template.HTML(body.String()), s.cluster.Namespace, s.wall != nil})
}

// fragment writes one template without the layout, for a script to put into its page.
func (s *Server) fragment(w http.ResponseWriter, status int, name string, view any) error {
	var html bytes.Buffer
	if err := s.templates.ExecuteTemplate(&html, name, view); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(max(status, http.StatusOK))
	_, _ = html.WriteTo(w) // the browser has gone
	return nil
}

func serveStatic(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("file")
	content, err := fs.ReadFile(files, "static/"+name)
	if err != nil {
		return errNoPage
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	_, _ = w.Write(content) // the browser has gone
	return nil
}
