# shellcheck shell=bash
# Throwaway certificates. Each function works on the current directory.

new_key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes)

# new_ca SUBJECT: writes ca.crt and ca.key.
new_ca() {
  quietly openssl req -x509 "${new_key[@]}" -days 365 -keyout ca.key -out ca.crt -subj "$1"
}

# new_certificate NAME SUBJECT ALT_NAMES: writes NAME.crt and NAME.key, signed by ca.key.
new_certificate() {
  quietly openssl req -x509 "${new_key[@]}" -days 365 -keyout "$1.key" -out "$1.crt" -subj "$2" \
    -CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE -addext "subjectAltName=$3"
}

# print_kubeconfig NAME PORT: for the holder of NAME.crt.
print_kubeconfig() {
  cat <<YAML
apiVersion: v1
kind: Config
current-context: lanekeeper
contexts:
  - name: lanekeeper
    context: {cluster: lanekeeper, user: $1}
clusters:
  - name: lanekeeper
    cluster:
      server: https://127.0.0.1:$2
      certificate-authority-data: $(base64 -w0 ca.crt)
users:
  - name: $1
    user:
      client-certificate-data: $(base64 -w0 "$1.crt")
      client-key-data: $(base64 -w0 "$1.key")
YAML
}
