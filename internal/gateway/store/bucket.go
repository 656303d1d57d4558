package store

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
	"gocloud.dev/blob"
	"gocloud.dev/blob/s3blob"
)

const bucketExample = "s3://BUCKET/PREFIX?region=REGION&endpoint=URL"

// location is a place in an S3 bucket. Without an endpoint it is on AWS.
type location struct{ bucket, prefix, region, endpoint string }

func parseLocation(u *url.URL) (location, error) {
	query, err := url.ParseQuery(u.RawQuery)
	l := location{bucket: u.Host, region: query.Get("region"), endpoint: query.Get("endpoint")}
	if prefix := strings.Trim(u.Path, "/"); prefix != "" {
		l.prefix = prefix + "/"
	}
	query.Del("region")
	query.Del("endpoint")
	if err != nil || len(query) > 0 || l.region == "" || u.User != nil {
		return l, fmt.Errorf("a bucket's URL is %s, where only the prefix and the endpoint may be left out", bucketExample)
	}
	return l, nil
}

func openBucket(ctx context.Context, u *url.URL) (*Store, error) {
	l, err := parseLocation(u)
	if err != nil {
		return nil, err
	}
	s, err := l.connect(ctx)
	if err != nil {
		return nil, err
	}
	if err := s.proveWriteOnce(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("bucket %s cannot be the store: %w", l.bucket, err), s.Close())
	}
	return s, nil
}

// connect takes credentials from the environment, as the AWS SDK does, but
// never the node's: every pod on the node may have those.
func (l location) connect(ctx context.Context) (*Store, error) {
	settings, err := config.LoadDefaultConfig(ctx,
		config.WithRegion(l.region),
		config.WithEC2IMDSClientEnableState(imds.ClientDisabled),
		config.WithHTTPClient(awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) { t.ResponseHeaderTimeout = time.Minute })),
	)
	if err != nil {
		return nil, fmt.Errorf("reading the settings for bucket %s: %w", l.bucket, err)
	}
	client := s3.NewFromConfig(settings, func(o *s3.Options) {
		if l.endpoint != "" {
			o.BaseEndpoint, o.UsePathStyle = &l.endpoint, true
		}
		// Readers compare digests themselves.
		o.ResponseChecksumValidation = aws.ResponseChecksumValidationWhenRequired
		// This is how S3 answers a write that met another. It does not mean that the other has succeeded.
		o.Retryer = retry.AddWithErrorCodes(o.Retryer, "ConditionalRequestConflict")
	})
	bucket, err := s3blob.OpenBucket(ctx, client, l.bucket, nil)
	if err != nil {
		return nil, err
	}
	return &Store{bucket: blob.PrefixedBucket(bucket, l.prefix), create: l.creator(client), shared: true}, nil
}

// creator collects an upload in a temporary file, and sends it in one request. s3blob's
// writer would hold tens of megabytes for each upload, and leave parts behind when killed.
func (l location) creator(client *s3.Client) creator {
	return func(ctx context.Context, object string, fill func(io.Writer) error) error {
		file, err := os.CreateTemp("", "upload")
		if err != nil {
			return err
		}
		defer file.Close()
		if err := os.Remove(file.Name()); err != nil { // so that it goes with the process
			return err
		}
		hash := sha256.New()
		if err := fill(io.MultiWriter(file, hash)); err != nil {
			return err
		}
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			return err
		}
		_, err = client.PutObject(ctx, &s3.PutObjectInput{
			Bucket: &l.bucket, Key: new(l.prefix + object), Body: file, ContentType: new(contentType),
			ChecksumSHA256: new(base64.StdEncoding.EncodeToString(hash.Sum(nil))),
			IfNoneMatch:    new("*"),
		})
		if refusal, ok := errors.AsType[smithy.APIError](err); ok && refusal.ErrorCode() == "PreconditionFailed" {
			return errExists
		}
		if err != nil {
			// Not wrapped: a connection to the bucket that broke off must not pass for the caller's.
			return errors.New(err.Error())
		}
		return nil
	}
}
