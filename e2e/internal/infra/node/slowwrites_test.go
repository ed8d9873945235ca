package node

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
)

func TestAWriteIsRepeatedOnlyIfTheAPIServerGaveUpOnIt(t *testing.T) {
	gaveUp := apierrors.NewTimeoutError("request did not complete within requested timeout", 0)
	etcdGaveUp := apierrors.NewInternalError(errors.New("etcdserver: request timed out"))
	webhook := apierrors.NewInternalError(errors.New("failed calling webhook"))
	for name, c := range map[string]struct {
		refusal            *apierrors.StatusError
		refusals, requests int32
		stored             bool
	}{
		"the API server's limit": {gaveUp, 3, 4, true},
		"etcd's limit":           {etcdGaveUp, 1, 2, true},
		"for ever":               {gaveUp, 100, 11, false},
		"another error":          {webhook, 1, 1, false},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			var requests atomic.Int32
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				patch, _ := io.ReadAll(r.Body)
				w.Header().Set("Content-Type", "application/json")
				if requests.Add(1) > c.refusals {
					_ = json.NewEncoder(w).Encode(json.RawMessage(patch))
					return
				}
				status := c.refusal.Status()
				status.APIVersion, status.Kind = "v1", "Status"
				w.WriteHeader(int(status.Code))
				_ = json.NewEncoder(w).Encode(status)
			}))
			defer server.Close()
			core, err := corev1client.NewForConfig(&rest.Config{Host: server.URL, QPS: -1, WrapTransport: patient})
			g.Expect(err).NotTo(HaveOccurred())

			pod, err := core.Pods("bridge").Patch(t.Context(), "worker", types.MergePatchType,
				[]byte(`{"spec": {"restartPolicy": "Never"}}`), metav1.PatchOptions{})
			g.Expect(requests.Load()).To(Equal(c.requests))
			if c.stored {
				g.Expect(pod, err).To(HaveField("Spec.RestartPolicy", corev1.RestartPolicyNever))
			} else {
				g.Expect(err).To(MatchError(c.refusal.Error()))
			}
		})
	}
}
