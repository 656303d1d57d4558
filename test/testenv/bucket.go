package testenv

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
)

var bucketKey = aws.Credentials{AccessKeyID: "test", SecretAccessKey: "test-secret"}

// Bucket is an S3 bucket on a SeaweedFS server.
type Bucket struct{ Endpoint string }

// URL returns the address of a store below a prefix.
func (b Bucket) URL(prefix string) string {
	return "s3://lanekeeper/" + prefix + "?region=local&endpoint=" + b.Endpoint
}

// StartBucket runs SeaweedFS on loopback until the test ends, and puts its credentials in the environment.
func StartBucket(t *testing.T) Bucket {
	t.Helper()
	weed, dir := RequireTool(t, "weed"), t.TempDir()
	for name, value := range map[string]string{
		"AWS_ACCESS_KEY_ID": bucketKey.AccessKeyID, "AWS_SECRET_ACCESS_KEY": bucketKey.SecretAccessKey, "AWS_SESSION_TOKEN": "", "AWS_PROFILE": "",
		"AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull, "AWS_EC2_METADATA_DISABLED": "true",
	} {
		t.Setenv(name, value)
	}
	args := []string{
		"server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.peers=none",
		"-master.volumeSizeLimitMB=1024", "-volume.max=32", "-volume.minFreeSpace=0",
		"-s3", "-s3.ip.bind=127.0.0.1", "-s3.port.iceberg=0", "-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock",
	}
	ports, err := FreePorts(t.Context(), 4)
	if err != nil {
		t.Fatal(err)
	}
	for i, part := range []string{"s3", "master", "volume", "filer"} {
		args = append(args, fmt.Sprintf("-%s.port=%d", part, ports[i]))
	}
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	server := exec.CommandContext(t.Context(), weed, append([]string{"-logtostderr"}, args...)...)
	server.Dir, server.Stdout, server.Stderr = dir, log, log
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Wait() // the end of the context has killed it
		for _, port := range ports {
			sockets, _ := filepath.Glob(fmt.Sprintf("/tmp/seaweedfs-*-grpc-%d.sock", port+grpcOffset)) // no flag moves them
			for _, socket := range sockets {
				os.Remove(socket)
			}
		}
	})

	b := Bucket{Endpoint: fmt.Sprintf("http://127.0.0.1:%d", ports[0])}
	for deadline := time.Now().Add(3 * time.Minute); !b.takesAWrite(t, "first") || !b.takesAWrite(t, "second"); {
		if time.Now().After(deadline) {
			output, _ := os.ReadFile(log.Name())
			t.Fatalf("SeaweedFS did not start:\n%s", output)
		}
		time.Sleep(100 * time.Millisecond)
	}
	return b
}

// takesAWrite also creates the bucket. A new server takes one, and then stalls or fails them for about 15 seconds.
func (b Bucket) takesAWrite(t *testing.T, name string) bool {
	const unsigned = "UNSIGNED-PAYLOAD"
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPut, b.Endpoint+"/lanekeeper/"+name, strings.NewReader("content"))
	if err != nil {
		t.Fatal(err)
	}
	req.Header.Set("X-Amz-Content-Sha256", unsigned)
	if err := v4.NewSigner().SignHTTP(t.Context(), bucketKey, req, unsigned, "s3", "local", time.Now()); err != nil {
		t.Fatal(err)
	}
	resp, err := (&http.Client{Timeout: 30 * time.Second}).Do(req)
	if err != nil {
		return false
	}
	resp.Body.Close()
	return resp.StatusCode < http.StatusMultipleChoices
}
