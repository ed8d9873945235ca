package testbed

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argohealth/e2e/internal/base/process"
)

// BindClaims gives every volume claim a folder of the node, for as long as lifetime lasts. With one node, that serves
// any storage class and access mode, and it takes no provisioner's image.
func (tb *Testbed) BindClaims(lifetime context.Context, abort context.CancelCauseFunc) error {
	claims := informers.NewSharedInformerFactory(tb.Kube, 0).Core().V1().PersistentVolumeClaims().Informer()
	_, err := claims.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: func(added any) {
		if claim, _ := added.(*corev1.PersistentVolumeClaim); claim.Spec.VolumeName == "" {
			if err := tb.provide(lifetime, claim); err != nil {
				abort(fmt.Errorf("making a volume for the claim %s/%s: %w", claim.Namespace, claim.Name, err))
			}
		}
	}})
	go claims.RunWithContext(lifetime)
	return err
}

func (tb *Testbed) provide(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	name := "claim-" + string(claim.UID)
	folder := nodeDir + "/volumes/" + name
	// The kubelet applies no fsGroup to a hostPath.
	if _, err := tb.Cluster.Run(ctx, "install --directory --mode 777 "+process.Quote(folder)); err != nil {
		return err
	}
	return client.IgnoreAlreadyExists(tb.Objects.Create(ctx, &corev1.PersistentVolume{
		Name: name,
		Spec: corev1.PersistentVolumeSpec{
			Capacity: claim.Spec.Resources.Requests, AccessModes: claim.Spec.AccessModes,
			StorageClassName: *cmp.Or(claim.Spec.StorageClassName, new("")),
			ClaimRef: &corev1.ObjectReference{
				Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID,
			},
			PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: folder}},
		},
	}))
}
