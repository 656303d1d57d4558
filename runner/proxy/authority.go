package proxy

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"slices"
	"time"
)

// certify gives each HTTPS registry a certificate from a new authority, and returns
// that authority in PEM. Its key is dropped, so it can vouch for no other host.
func (all registries) certify() (string, error) {
	secure := slices.DeleteFunc(slices.Clone(all), func(r *registry) bool { return r.base.Scheme != "https" })
	if len(secure) == 0 {
		return "", nil
	}
	authority, err := issue(&x509.Certificate{
		Subject: pkix.Name{CommonName: "Lanekeeper warden of this pod"},
		IsCA:    true, MaxPathLenZero: true, KeyUsage: x509.KeyUsageCertSign,
	}, nil)
	if err != nil {
		return "", err
	}
	for _, r := range secure {
		leaf := &x509.Certificate{
			Subject:  pkix.Name{CommonName: "Lanekeeper registry proxy"},
			KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
		}
		if ip := net.ParseIP(r.destination.Host); ip != nil {
			leaf.IPAddresses = []net.IP{ip}
		} else {
			leaf.DNSNames = []string{r.destination.Host}
		}
		if r.certificate, err = issue(leaf, authority); err != nil {
			return "", err
		}
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: authority.Leaf.Raw})), nil
}

// issue makes a key and its certificate, which signs itself if there is no authority.
func issue(template *x509.Certificate, authority *tls.Certificate) (*tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	if authority == nil {
		authority = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	template.BasicConstraintsValid = true
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().AddDate(0, 1, 0) // longer than any run
	der, err := x509.CreateCertificate(rand.Reader, template, authority.Leaf, key.Public(), authority.PrivateKey)
	if err != nil {
		return nil, err
	}
	leaf, err := x509.ParseCertificate(der)
	return &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
}
