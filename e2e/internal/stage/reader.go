package stage

import (
	"context"
	"path/filepath"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// ReaderKubeconfig writes a kubeconfig for a service account that may only get and list, and returns its path.
func (s *Stage) ReaderKubeconfig(ctx context.Context, name string) (string, error) {
	token, err := s.Kube.CoreV1().ServiceAccounts(systemNamespace).CreateToken(ctx, "reader", &authenticationv1.TokenRequest{}, metav1.CreateOptions{})
	if err != nil {
		return "", err
	}
	config, err := clientcmd.LoadFromFile(s.Cluster.Kubeconfig())
	if err != nil {
		return "", err
	}
	for user := range config.AuthInfos {
		config.AuthInfos[user] = &clientcmdapi.AuthInfo{Token: token.Status.Token}
	}
	path := filepath.Join(s.PrivateDir, name+".kubeconfig")
	return path, clientcmd.WriteToFile(*config, path)
}
