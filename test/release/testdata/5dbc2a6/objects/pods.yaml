- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T07:31:20Z"
    generation: 1
    labels:
      app.kubernetes.io/managed-by: lanekeeper
      lanekeeper.dev/lane: acting
      lanekeeper.dev/sandbox: "true"
      lanekeeper.dev/step: agent
    name: acting-172956e3-2-agent
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: acting
      uid: 6feced65-3194-46ed-a222-2ccf8087238f
    uid: db04835a-48b5-4d78-bb5e-3c24ff45d9a5
  spec:
    activeDeadlineSeconds: 6300
    automountServiceAccountToken: false
    containers:
    - command:
      - /usr/local/bin/lanekeeper-runner
      - run
      env:
      - name: LANEKEEPER_TASK
        value: H4sIAAAAAAAA/8w4627bOJf/9ym4/AbItOuLJMuy7GKwkC9JPI1zddomVTCgyCNLtUQqJBXH7RjYp9kH2ydZUHISJ81MZ/YCfPkVH577/egbvgOpUsHxwG7gjHDAg2+YkxxUQSjgAQYHmrmT9HLcqOB4gAnVKV/gBi5ThgfYi4EC87rNjt13m64HrEkcx2k6lMa+5fecjh/jTQMruC2BG6ZOAy+IhhVZG2lpgQfYtlp9q+XYbsuxbGyQ5R3I41qg0WsJUIBsbulaOyC1VhrylrqjuIEpwQPcNH/DycH0GI0m5/Pp/nQUzCcVNOSz6XT4ZTwaBfOTRbCaDoPF9PL65NT64l21P5588qd0Mkwnzvj+9FyV/mQ1WlxN34vr6dcv1iRYTVchn36dJLOhfxDYl5PgfnY1P9gvrz/q7PrTMKPpcHx2Edwff126J2NqzeaBPRu6n8bzaWc2nqxmXwIn5LP55er4g/g0ns+c2Xz6dTYOOlvY6q9wD/kz/vvL1WR1dbjVchScPWo8Ds7o+GwRTBbto+uTw08fLFL2lmKchNy11zGfn96OJ1/WepSv18Xo4O787vZyzo5Gt+Pj8Vf/4Bp6/XzSaY8WFwn316MkCK5W3n3p9sb7IY+67RH3jvdnk9lqvLgafzi3ToOzw/YwOBsHi+lkNpwaK9hkNRm2V2fTWXA1DGJ/FJwFq8Ozq3HIP5xbJ8Ph1WQ/KAPfH77vfjqd8vzy0L9O09g5vNNfrXgWiIPR6PbgYub2h8FsFFg0mE3ORtN9eRxyH9yrK687uTq24uO74UHvV+2Li5ie9b5E+5erifjgf3g/VNdBGsT7S2lfZesv+uLX7PB6QexfT96H/PijIxj7t7ure7LP18tPH6NZ6Zz98kvIq4SZHI9fSSKTzyshlyZ/I6JMkvY9z+/3ug50+7ZDidPp+Yz2Y9e3gRLLpxbzOqTPiCFNc7IAhQefcSYoyVoalG5rITKakJQPbHzTwGQBXBv+RGvIC11VaCRTiPEAvwcokAJlSlchUWokYkSFWKagWriBCykqEvwPNCdqGfKQ/ymJQfgH2hcyShkDbn42EU0IX6R8gZSk7QwWhK7bb9+in2WZAYI7kOtVAhLasRRfgb9pof3qH1RynWZIJ4DydCGJTgVHwJmR0kSEMcMyFzlw/T0vCTqVwN600KUCNOU62+o2T4QCo7JOQAGiCdClQjohupJU6QqIkixTKBYS5aXSqCBKIcERQTQDwmsqUeravizleoBUgppQUgQ0ERUo5Yt3yEQE/StqQmUNW1f4ZA1SvaQwQGDm3dA8vWbqHUpj9BmF+Kej4Hjy23Ewm4QY/YLuQKbx2njh5p1RniMtSpqgts6LdkFKBWzrw89GgQosQZU5GAImkMpMLK2WY35xQKskzcAgMxTidiEFbf/0MyV6l/RNiF9Q21tqmT+T/EjzX//xn8YqBncpBTVAsuQoWiPChU5Aorrt1sH5WIVBGO5crAzsCMgdoLUo5UNoUl4FylSNMV1LgBaam6CjVCEuEAdghgkVeZ7qBiKcGQaIEs6FRkWpkha6EiXKyRqtZKrBxLVCRjkoRRZgyI2Q2Pij9vroZDabzn+bTS4ugoPJb/vTo0kr5NN4l/VCmCRZpToxZUFQAVIJvqcQA5qaekFCIoJWKTN2U1FAY6tAZeBtCapK8u+ln11OLubTk+NKbmWR0qJohbwacbosqgKXi6oXqAQ3sMkd3MBVboUGB5VFiE1D0GkOotR40Lee/jYNnBDJQSk8wKNSaWEGtfEK4eyPmIecqOXPb9A3REuZoaa6QM1mTNKsaXzQjARbP2bt7GQ8Ofrt8vyoTROi21TkRQbGWhVik3B730KcCwZZiAcoxHvP6KrfDRTiUoF8gVCXw16IN3vv0CbkiciY0Snk31VDyP9OOYT8f1UPIf+jgsgh5JuQE65WIH/56Weilm9Cvo3Uk1GDbexPL89PTy4mDbRt4FtwMJ9PZqfzEIf8WXvYolcdosgIf2gOIQ91JcN4WpV5TuS6duVFkaXb7kekbtWeVhQ4kamoUZSWJdWlJFn9KlO1rF+OxKoGEUqh0IRTMA+fQzwXmmQKKU3WFXNFcmiF+KbmLooHvLdvQ3yz2UNhaVkdeDDjfHJ6cj6v8t2YGGq4T3XI4/SFp7bmvnTKA7dnPI1XW/peG4ZbJlO0kkI/lNkDQuuJwevqbKk/VsX7kvkL0lc6h2FBidolRSkPeVFGWaoSYOh3FGWCLoG9QQsJBWreor05WQIqhNTId93O3pMLzk9mpw+6od9/rwfK3sckpUmNnyoUS4B/f+nkZ20lxOjdu5BHazPtjOC6fuq5VT0VwM3QfWPC8aLin+p8dGqq3BT1IdobCa6B6+Z8XcAAkaLIUloN8vYX0xkrnKBKnO9fG0jDvW7DnWGgtASS76EwNMJDve0YBk8WtE5Fp2XVqZgyA7DNvznoRLD63SxGqm1Ge41WEElyZd6+hdVNUqNJeEIhclGaBeMB67aEh6qJUkXLVId4s9nsVe4BReh3cR38VNd5Fd/64hm8PRQZe/sGmVZVUWZC6WfQd4io5bsnBMP6We/ueM+bd9U6H24uPMCKyrTQwHADkyI1PT0hGjeqJfPy/AgPcKJ1MWi364PJatl2+/FEa1bc2nfmgFpCdVwpoBLMIlgL2sIN76b5b2NWRTPeq0OMF0ZF+1G/BhalrmDdHRglNIFzIOw5agWuCmsXvmlgkmViRarD7xuWUE1LVeM0sBZL4OqRYrNp4BiARYQuX+6+ZlWs9IyrNRUPPj967btl1KzARCf15NvdXk0wJBBlLl78o30VbxqvidjuqLiBGZjSAk7Tepuvt9pnMh7XWLypwLdlKmFXdwmFsNvbh8/WDTZYdymsQJp8AFrKVK9xAwt++mDSY78xjeuRIOWL7e/t+y5gBztVqoTm2+rXzY6JzzWxX2iSmYg/0+K51JvNTXXkZ0B19UHhW5VzdQrzBZiNZzub8AALyVJOpLGrXuV3XWK28F3f14u30dxk6GNQTTR3sMz6vUu1XVwrvz9IfibmUYcdooRItiISdvV65LQr7Wmy1gJIDIuSSKbqLH90W05SrknKQWKT3NtF9UcnnFmhTdhEltL1GOKUp7VTsUqI0/UGPatLep7FaI/0u9BxLK9jR27sEuoA64AdRX7XdiyvG9nUsa2eTwjr9eOu6/geifrR/+H++Qfxa2Cloag+9vxgHf3zy+vPRLNXPMMojSzXJ64fEZ/2iMsoYTGzWNezad/t9TqdDgUa97t25EZW5DgQx7bDOt24A+ARvD3PjR2vH+evZWZta+cv2lrfjH9m2feZ/rq1sWu7lmV3me/ZPeIwlzLieX1gvsc8GrlR140jz+7HxnyPQNdxY4taTtzvWqwD0Y+tbWASa5PKn+u4fldyD8a7PzT+75zE/9xnQJz+3bTsuW7H871ez/FJz3W6fddxPdLtQacXdUnkdDzaZX4UuX3iW4T43Q6hdt+JLOhRn3S9/0mgburQKDzwTGvWojiHuFQkU1WqRiVnGewsH3abmr3vXrfMfmbmW7owEX40wmX9ruNafky7McTEsUhsOR3biqhDje3M6niEOJ3Y6XSJ3+t1IrsHzHM71OrbUWxKB+eQC1ntJoysjSJe12pgyCOovgyph8GRmaFbQUH+Py5ApinXm2PduLVM4Q5YNc0hb8Y28QnpdmwfV6o3O7EV+xB1SbwFUJvSnuu4YJvSwEUpC1F9EKy/e+DN5l/+OwAA//8KiCXQZhcAAA==
      image: local.test/lanekeeper:b42cdfbac1c8
      imagePullPolicy: IfNotPresent
      name: warden
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 256Mi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/lanekeeper/secrets/model
        name: secret-0
        readOnly: true
      - mountPath: /lanekeeper
        name: shared
      - mountPath: /var/run/lanekeeper/gateway
        name: gateway-token
        readOnly: true
      - mountPath: /tmp
        name: warden-tmp
    - command:
      - /lanekeeper/runner
      - execute
      - capture
      image: local.test/lanekeeper:b42cdfbac1c8
      imagePullPolicy: IfNotPresent
      name: capture
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 256Mi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
      - mountPath: /workspace
        name: workspace
        subPath: checkout
      - mountPath: /tmp
        name: capture-tmp
    - command:
      - /lanekeeper/runner
      - execute
      - "0"
      image: local.test/toolchain:1
      imagePullPolicy: IfNotPresent
      name: sandbox
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 10Gi
          memory: 4Gi
        requests:
          cpu: 100m
          ephemeral-storage: 256Mi
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
        readOnly: true
      - mountPath: /workspace
        name: workspace
        subPath: checkout
      - mountPath: /home/lane
        name: home
      - mountPath: /tmp
        name: sandbox-tmp
    dnsPolicy: ClusterFirst
    enableServiceLinks: false
    initContainers:
    - command:
      - /usr/local/bin/lanekeeper-runner
      - stage
      env:
      - name: LANEKEEPER_TASK
        value: H4sIAAAAAAAA/8w4627bOJf/9ym4/AbItOuLJMuy7GKwkC9JPI1zddomVTCgyCNLtUQqJBXH7RjYp9kH2ydZUHISJ81MZ/YCfPkVH577/egbvgOpUsHxwG7gjHDAg2+YkxxUQSjgAQYHmrmT9HLcqOB4gAnVKV/gBi5ThgfYi4EC87rNjt13m64HrEkcx2k6lMa+5fecjh/jTQMruC2BG6ZOAy+IhhVZG2lpgQfYtlp9q+XYbsuxbGyQ5R3I41qg0WsJUIBsbulaOyC1VhrylrqjuIEpwQPcNH/DycH0GI0m5/Pp/nQUzCcVNOSz6XT4ZTwaBfOTRbCaDoPF9PL65NT64l21P5588qd0Mkwnzvj+9FyV/mQ1WlxN34vr6dcv1iRYTVchn36dJLOhfxDYl5PgfnY1P9gvrz/q7PrTMKPpcHx2Edwff126J2NqzeaBPRu6n8bzaWc2nqxmXwIn5LP55er4g/g0ns+c2Xz6dTYOOlvY6q9wD/kz/vvL1WR1dbjVchScPWo8Ds7o+GwRTBbto+uTw08fLFL2lmKchNy11zGfn96OJ1/WepSv18Xo4O787vZyzo5Gt+Pj8Vf/4Bp6/XzSaY8WFwn316MkCK5W3n3p9sb7IY+67RH3jvdnk9lqvLgafzi3ToOzw/YwOBsHi+lkNpwaK9hkNRm2V2fTWXA1DGJ/FJwFq8Ozq3HIP5xbJ8Ph1WQ/KAPfH77vfjqd8vzy0L9O09g5vNNfrXgWiIPR6PbgYub2h8FsFFg0mE3ORtN9eRxyH9yrK687uTq24uO74UHvV+2Li5ie9b5E+5erifjgf3g/VNdBGsT7S2lfZesv+uLX7PB6QexfT96H/PijIxj7t7ure7LP18tPH6NZ6Zz98kvIq4SZHI9fSSKTzyshlyZ/I6JMkvY9z+/3ug50+7ZDidPp+Yz2Y9e3gRLLpxbzOqTPiCFNc7IAhQefcSYoyVoalG5rITKakJQPbHzTwGQBXBv+RGvIC11VaCRTiPEAvwcokAJlSlchUWokYkSFWKagWriBCykqEvwPNCdqGfKQ/ymJQfgH2hcyShkDbn42EU0IX6R8gZSk7QwWhK7bb9+in2WZAYI7kOtVAhLasRRfgb9pof3qH1RynWZIJ4DydCGJTgVHwJmR0kSEMcMyFzlw/T0vCTqVwN600KUCNOU62+o2T4QCo7JOQAGiCdClQjohupJU6QqIkixTKBYS5aXSqCBKIcERQTQDwmsqUeravizleoBUgppQUgQ0ERUo5Yt3yEQE/StqQmUNW1f4ZA1SvaQwQGDm3dA8vWbqHUpj9BmF+Kej4Hjy23Ewm4QY/YLuQKbx2njh5p1RniMtSpqgts6LdkFKBWzrw89GgQosQZU5GAImkMpMLK2WY35xQKskzcAgMxTidiEFbf/0MyV6l/RNiF9Q21tqmT+T/EjzX//xn8YqBncpBTVAsuQoWiPChU5Aorrt1sH5WIVBGO5crAzsCMgdoLUo5UNoUl4FylSNMV1LgBaam6CjVCEuEAdghgkVeZ7qBiKcGQaIEs6FRkWpkha6EiXKyRqtZKrBxLVCRjkoRRZgyI2Q2Pij9vroZDabzn+bTS4ugoPJb/vTo0kr5NN4l/VCmCRZpToxZUFQAVIJvqcQA5qaekFCIoJWKTN2U1FAY6tAZeBtCapK8u+ln11OLubTk+NKbmWR0qJohbwacbosqgKXi6oXqAQ3sMkd3MBVboUGB5VFiE1D0GkOotR40Lee/jYNnBDJQSk8wKNSaWEGtfEK4eyPmIecqOXPb9A3REuZoaa6QM1mTNKsaXzQjARbP2bt7GQ8Ofrt8vyoTROi21TkRQbGWhVik3B730KcCwZZiAcoxHvP6KrfDRTiUoF8gVCXw16IN3vv0CbkiciY0Snk31VDyP9OOYT8f1UPIf+jgsgh5JuQE65WIH/56Weilm9Cvo3Uk1GDbexPL89PTy4mDbRt4FtwMJ9PZqfzEIf8WXvYolcdosgIf2gOIQ91JcN4WpV5TuS6duVFkaXb7kekbtWeVhQ4kamoUZSWJdWlJFn9KlO1rF+OxKoGEUqh0IRTMA+fQzwXmmQKKU3WFXNFcmiF+KbmLooHvLdvQ3yz2UNhaVkdeDDjfHJ6cj6v8t2YGGq4T3XI4/SFp7bmvnTKA7dnPI1XW/peG4ZbJlO0kkI/lNkDQuuJwevqbKk/VsX7kvkL0lc6h2FBidolRSkPeVFGWaoSYOh3FGWCLoG9QQsJBWreor05WQIqhNTId93O3pMLzk9mpw+6od9/rwfK3sckpUmNnyoUS4B/f+nkZ20lxOjdu5BHazPtjOC6fuq5VT0VwM3QfWPC8aLin+p8dGqq3BT1IdobCa6B6+Z8XcAAkaLIUloN8vYX0xkrnKBKnO9fG0jDvW7DnWGgtASS76EwNMJDve0YBk8WtE5Fp2XVqZgyA7DNvznoRLD63SxGqm1Ge41WEElyZd6+hdVNUqNJeEIhclGaBeMB67aEh6qJUkXLVId4s9nsVe4BReh3cR38VNd5Fd/64hm8PRQZe/sGmVZVUWZC6WfQd4io5bsnBMP6We/ueM+bd9U6H24uPMCKyrTQwHADkyI1PT0hGjeqJfPy/AgPcKJ1MWi364PJatl2+/FEa1bc2nfmgFpCdVwpoBLMIlgL2sIN76b5b2NWRTPeq0OMF0ZF+1G/BhalrmDdHRglNIFzIOw5agWuCmsXvmlgkmViRarD7xuWUE1LVeM0sBZL4OqRYrNp4BiARYQuX+6+ZlWs9IyrNRUPPj967btl1KzARCf15NvdXk0wJBBlLl78o30VbxqvidjuqLiBGZjSAk7Tepuvt9pnMh7XWLypwLdlKmFXdwmFsNvbh8/WDTZYdymsQJp8AFrKVK9xAwt++mDSY78xjeuRIOWL7e/t+y5gBztVqoTm2+rXzY6JzzWxX2iSmYg/0+K51JvNTXXkZ0B19UHhW5VzdQrzBZiNZzub8AALyVJOpLGrXuV3XWK28F3f14u30dxk6GNQTTR3sMz6vUu1XVwrvz9IfibmUYcdooRItiISdvV65LQr7Wmy1gJIDIuSSKbqLH90W05SrknKQWKT3NtF9UcnnFmhTdhEltL1GOKUp7VTsUqI0/UGPatLep7FaI/0u9BxLK9jR27sEuoA64AdRX7XdiyvG9nUsa2eTwjr9eOu6/geifrR/+H++Qfxa2Cloag+9vxgHf3zy+vPRLNXPMMojSzXJ64fEZ/2iMsoYTGzWNezad/t9TqdDgUa97t25EZW5DgQx7bDOt24A+ARvD3PjR2vH+evZWZta+cv2lrfjH9m2feZ/rq1sWu7lmV3me/ZPeIwlzLieX1gvsc8GrlR140jz+7HxnyPQNdxY4taTtzvWqwD0Y+tbWASa5PKn+u4fldyD8a7PzT+75zE/9xnQJz+3bTsuW7H871ez/FJz3W6fddxPdLtQacXdUnkdDzaZX4UuX3iW4T43Q6hdt+JLOhRn3S9/0mgburQKDzwTGvWojiHuFQkU1WqRiVnGewsH3abmr3vXrfMfmbmW7owEX40wmX9ruNafky7McTEsUhsOR3biqhDje3M6niEOJ3Y6XSJ3+t1IrsHzHM71OrbUWxKB+eQC1ntJoysjSJe12pgyCOovgyph8GRmaFbQUH+Py5ApinXm2PduLVM4Q5YNc0hb8Y28QnpdmwfV6o3O7EV+xB1SbwFUJvSnuu4YJvSwEUpC1F9EKy/e+DN5l/+OwAA//8KiCXQZhcAAA==
      image: local.test/lanekeeper:b42cdfbac1c8
      imagePullPolicy: IfNotPresent
      name: stage
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 256Mi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
        runAsUser: 65532
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
      - mountPath: /stage
        name: workspace
      - mountPath: /var/run/lanekeeper/gateway
        name: gateway-token
        readOnly: true
      - mountPath: /tmp
        name: stage-tmp
    nodeName: node
    nodeSelector:
      kubernetes.io/os: linux
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext:
      fsGroup: 1000
      runAsGroup: 1000
      runAsNonRoot: true
      runAsUser: 1000
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 2
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: gateway-token
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            audience: lanekeeper-gateway
            expirationSeconds: 3600
            path: token
    - emptyDir: {}
      name: shared
    - emptyDir: {}
      name: workspace
    - emptyDir: {}
      name: stage-tmp
    - name: secret-0
      secret:
        defaultMode: 420
        items:
        - key: api-key
          path: api-key
        optional: true
        secretName: model
    - emptyDir: {}
      name: warden-tmp
    - emptyDir: {}
      name: capture-tmp
    - emptyDir: {}
      name: home
    - emptyDir: {}
      name: sandbox-tmp
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:32:21Z"
      observedGeneration: 1
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:31:28Z"
      observedGeneration: 1
      reason: PodCompleted
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:32:20Z"
      observedGeneration: 1
      reason: PodCompleted
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:32:20Z"
      observedGeneration: 1
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:31:20Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 20m
        ephemeral-storage: 16Mi
        memory: 64Mi
      containerID: containerd://92cc33616bd792fbe36e51eeedbb799e87d7b88e57415ff2e297c512e9d7fbe3
      image: local.test/lanekeeper:b42cdfbac1c8
      imageID: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
      lastState: {}
      name: capture
      ready: false
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 256Mi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://92cc33616bd792fbe36e51eeedbb799e87d7b88e57415ff2e297c512e9d7fbe3
          exitCode: 0
          finishedAt: "2027-01-02T07:32:18Z"
          reason: Completed
          startedAt: "2027-01-02T07:31:32Z"
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
      - mountPath: /workspace
        name: workspace
      - mountPath: /tmp
        name: capture-tmp
    - allocatedResources:
        cpu: 100m
        ephemeral-storage: 256Mi
        memory: 256Mi
      containerID: containerd://7eef274cdf1f79630755735ff98adec7c7bad7c3cffc7f874d21b74f118df795
      image: local.test/toolchain:1
      imageID: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      lastState: {}
      name: sandbox
      ready: false
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 10Gi
          memory: 4Gi
        requests:
          cpu: 100m
          ephemeral-storage: 256Mi
          memory: 256Mi
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://7eef274cdf1f79630755735ff98adec7c7bad7c3cffc7f874d21b74f118df795
          exitCode: 0
          finishedAt: "2027-01-02T07:32:18Z"
          reason: Completed
          startedAt: "2027-01-02T07:31:34Z"
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /workspace
        name: workspace
      - mountPath: /home/lane
        name: home
      - mountPath: /tmp
        name: sandbox-tmp
    - allocatedResources:
        cpu: 20m
        ephemeral-storage: 16Mi
        memory: 64Mi
      containerID: containerd://9aa75d9e70fdd613e2fbb46b7cbde28abe72fc5ce63b4b48a5a33adc183f323f
      image: local.test/lanekeeper:b42cdfbac1c8
      imageID: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
      lastState: {}
      name: warden
      ready: false
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 256Mi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://9aa75d9e70fdd613e2fbb46b7cbde28abe72fc5ce63b4b48a5a33adc183f323f
          exitCode: 0
          finishedAt: "2027-01-02T07:32:18Z"
          message: '{"version":1,"report":{"name":"2/result.json","digest":"sha256:b346c070006a20557c6e6821a12556b3d6ec0ee2f64d011f52a7aeaecf699132"}}'
          reason: Completed
          startedAt: "2027-01-02T07:31:30Z"
      volumeMounts:
      - mountPath: /var/run/lanekeeper/secrets/model
        name: secret-0
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /lanekeeper
        name: shared
      - mountPath: /var/run/lanekeeper/gateway
        name: gateway-token
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /tmp
        name: warden-tmp
    hostIP: 10.89.0.1
    hostIPs:
    - ip: 10.89.0.1
    initContainerStatuses:
    - allocatedResources:
        cpu: 20m
        ephemeral-storage: 16Mi
        memory: 64Mi
      containerID: containerd://9db0f5449cbf54f4dc3d0242ddc7d3c0f2c65132b393dd2757bafed894f8b2af
      image: local.test/lanekeeper:b42cdfbac1c8
      imageID: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
      lastState: {}
      name: stage
      ready: true
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 256Mi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://9db0f5449cbf54f4dc3d0242ddc7d3c0f2c65132b393dd2757bafed894f8b2af
          exitCode: 0
          finishedAt: "2027-01-02T07:31:26Z"
          message: '{"version":1}'
          reason: Completed
          startedAt: "2027-01-02T07:31:24Z"
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
      - mountPath: /stage
        name: workspace
      - mountPath: /var/run/lanekeeper/gateway
        name: gateway-token
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /tmp
        name: stage-tmp
    observedGeneration: 1
    phase: Succeeded
    podIP: 10.89.0.126
    podIPs:
    - ip: 10.89.0.126
    qosClass: Burstable
    startTime: "2027-01-02T07:31:20Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T07:32:09Z"
    generation: 1
    labels:
      app.kubernetes.io/managed-by: lanekeeper
      lanekeeper.dev/lane: pushed
      lanekeeper.dev/step: publish
    name: pushed-c81d143c-5-publish
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    uid: 98daafa7-97ec-4891-855e-aaee8d130def
  spec:
    activeDeadlineSeconds: 1800
    automountServiceAccountToken: false
    containers:
    - command:
      - /usr/local/bin/lanekeeper-runner
      - run
      env:
      - name: LANEKEEPER_TASK
        value: H4sIAAAAAAAA/4xUSW/jPBK9z68weB0vJCVKlIA+UIsddVpOnDiLDV8oLra8UI4kW3Ea+e8DJZ50Z2BgPp2EKr5aHl693+CoyiovDPBRF2y5UcD/DQzfqWrPhQI+UFj1dnjl7kD3Iw58sD9UKyVBFxxyCXzgZVhwbumei7nVswmxeh6HqicVlp6iGOGMg/cuqNTLQZm2KOmCJa9Vw09tt3wPfIBg34N9jOw+hgi0j8ujKsefDdu5NkrtVdk74/p/hapTVatdvzoK0AWCAx/02i+IR8m4E8Z302SYhGwaf0QXJk2SYB2FIZveLFmTBGyZPMxvbuHamQ2ebp5pIuIgj3H0entXHWjchMtZcl3Mk7c1jFmTNAuTvMWrNKAjhh5i9prOpqPhYf5Ub+fPwVbkQTS5Z6/jt419EwmYThlKA/s5miZWGsVNumZ4YdLpQzN+LJ6jaYrTafKWRsw6x5p/Un1hvtUfbpq4mV2dpwzZ5GviiE1ENFmyeDn4Nb+5en6E/OBuimi1MDY6aTO9fYni9akOd6fTPhwd744vD1P5K3yJxtEbHc2V6+1iaxAu71eGnsIVY7PGeT3YbjRcmIwMQuOMh2mcNtFyFj3ewVs2uRoEbBKxZRKnQdJuIeMmDgbNJEnZLGCahmzCmqvJLFqYxzt4EwSzeMgOjNLgmjzfJmb3cEXnea7x1bF+gzplxSgMX0b3qe0FLA0ZFCyNJ2EyLMcLQ5U9mzkkno2hHh+DkfuzpsW9FhN3nQ0fmrh4pI/XQTVnOdPDTYlm29O6vv+5vZovOfp5c70w4ydcSPnv4+yVD81p8/yUpQc8+fFjYT4EE4+jCyJq9dwU5abVb8arVqSe41DPJVgRD2HBseVSKTxtU6QEh1RA6Vjckxx0QV2qFoGlRLZWUGVS2pRqQlyIcYaQp5TlUCq0wG4GaSvrFTfLr9tssYPPUD87GLlVoAtkvlRVDXxQrTgmjg+1IlBZroMxcohQFreFJTKSIU9ZWiCsbZHhzLEEVsiShEiPZC7JHEdB5TkavL93wf6QbfNq1TYu1b6o8rooP472UG6BD1Z1va/8weDzemEfwcGXX/RaAOov8/rjnEWp2uGaMq9V2dJXqmP+6TzAsrmwKYcUeZbSkEtNWy9RBEvbcXlrNVnJjVh984I/rQZfjrRTVcVbokDKN6pTr1TnzNPCLAzoAi5EcTD1NybPsf66KswFIl3bxo4tlGvZBGEbc6ktLTM3s7GHtCaZwBhxW2juuBphQnlGHaK49ijVrs7aZeuS51tVVsAHv/44V/vrd/53jYX568ndmSW/8/9I+gYLC1Or19rvnHewiSM9Lj3b1tzxkKeVyKjU0CUWojbRGefYIS71CBaQUpdIBLWmmmiMEMbut+K3vKqU9Dv7YpuL08XUNjf15QQ/qbK6mKpV9R1zv8n3+zYj1TEX6jKqEtwMKiUOZV5fnuXjRSvG8vJIVb40hdZfRTrZqfPf/16rUtWo8kM8df6pGIjdHkQ9iKfQ9bHrQzwH7+//+k8AAAD//weokfRNBwAA
      image: local.test/lanekeeper:b42cdfbac1c8
      imagePullPolicy: IfNotPresent
      name: git
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 10Gi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/lanekeeper/gateway
        name: gateway-token
        readOnly: true
      - mountPath: /tmp
        name: git-tmp
      - mountPath: /var/run/lanekeeper/git
        name: git-credentials
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: false
    nodeName: node
    nodeSelector:
      kubernetes.io/os: linux
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext:
      fsGroup: 1000
      runAsGroup: 1000
      runAsNonRoot: true
      runAsUser: 1000
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 2
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: gateway-token
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            audience: lanekeeper-gateway
            expirationSeconds: 3600
            path: token
    - emptyDir: {}
      name: git-tmp
    - name: git-credentials
      secret:
        defaultMode: 420
        optional: true
        secretName: writer
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:32:20Z"
      observedGeneration: 1
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:32:10Z"
      observedGeneration: 1
      reason: PodCompleted
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:32:18Z"
      observedGeneration: 1
      reason: PodCompleted
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:32:18Z"
      observedGeneration: 1
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:32:10Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 20m
        ephemeral-storage: 16Mi
        memory: 64Mi
      containerID: containerd://a6e269e0a4c160d9e460cb7b629f86e2a877384d21d61d649346af6e3890d347
      image: local.test/lanekeeper:b42cdfbac1c8
      imageID: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
      lastState: {}
      name: git
      ready: false
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 10Gi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://a6e269e0a4c160d9e460cb7b629f86e2a877384d21d61d649346af6e3890d347
          exitCode: 0
          finishedAt: "2027-01-02T07:32:17Z"
          message: '{"version":1,"report":{"name":"5/result.json","digest":"sha256:d0dd83cbca5c9a11eb3ab9679e49b6bd755e7b89f746a7e89cd6c47353ac413a"}}'
          reason: Completed
          startedAt: "2027-01-02T07:32:11Z"
      volumeMounts:
      - mountPath: /var/run/lanekeeper/gateway
        name: gateway-token
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /tmp
        name: git-tmp
      - mountPath: /var/run/lanekeeper/git
        name: git-credentials
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.89.0.1
    hostIPs:
    - ip: 10.89.0.1
    observedGeneration: 1
    phase: Succeeded
    podIP: 10.89.0.128
    podIPs:
    - ip: 10.89.0.128
    qosClass: Burstable
    startTime: "2027-01-02T07:32:10Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2027-01-02T07:31:40Z"
    generation: 1
    labels:
      app.kubernetes.io/managed-by: lanekeeper
      lanekeeper.dev/lane: verifying
      lanekeeper.dev/sandbox: "true"
      lanekeeper.dev/step: verify
    name: verifying-869eb09d-3-verify
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: verifying
      uid: 051fc827-9249-4862-b75d-d4e10d5cd390
    uid: 5843be1f-9ba0-4479-b189-179275225742
  spec:
    activeDeadlineSeconds: 5400
    automountServiceAccountToken: false
    containers:
    - command:
      - /usr/local/bin/lanekeeper-runner
      - run
      env:
      - name: LANEKEEPER_TASK
        value: H4sIAAAAAAAA/6RWXVfjOBJ931/h1ZmH3dmQSLJsy5kzD05iINOTQLqBJhDOHn2UEoMjB1smhD789z1OaCZMMz2zu3lTWaV7r+pWKV/QA5RVVljUJS2UCwuo+wVZsYRqJRSgLgIKB0u6iJaotY2jbpOSmU1m56iF6kyjLsIBMYrT6CCmLD5gPKQHMgr0gWZAsA6U9mOMnluogvsabHOu30Jz4WAtNg1gtkJdRHA7xm1KWJtigprN5QOU4x1mQ+0OYAXlwUteey9UbSoHy3b1oFALKYG66KD59dKj4djrpx/PhofDfnKWbqMzOxoOe7eDfj85O5kn62EvmQ/Pr05O8W047Xw+ueRDlfaylA4eTz9WNU/X/fl0+KG4Gj7d4jRZD9czO3xKF6MeP0rIeZo8jqZnR4f11WeXX132cpX1BpNPyeP46Y6dDBQenSVk1GOXg7OhPxqk69FtQmd2dHa+Hl8Ul4OzER2dDZ9Gg8R/ia3/yukz++b8w7t1up4ev7DsJ5NXxoNkogaTeZLOO79enRxfXmBRR3fFYDGzjGyMPTu9H6S3G9dfbjar/tHDx4f78zP9a/9+MB488aMriOJl6nf6808Lyzf9RZJM1+FjzaLB4czKoNO34fhwlI7Wg/l0cPERnyaT404vmQyS+TAd9YaNCp2u015nPRmOkmkvMbyfTJL18WQ6mNmLj/ik15umh0mdcN77EFyeDu3y/JhfZZmhxw/uCZtRUhz1+/dHn0Ys7iWjfoJVMkon/eFhOZ5ZDmw6DYN0OsZm/NA7in5xvPhk1CS6lYfn67S44BcfetVVkiXm8K4k03xz6z79kh9fzQX55eTDzI4/00Lrfz1MH8Wh3dxdfpajmk5+/nlmt4ZJx4N3TNT4eV2Ud41/pagak8ZhyOMooBDEhCpB/YhrFRvGCSiBucI69EWsBWohV0KTwYEQQ7CkBkwAfsQIjX3la8wFgJAKDAmkEbyx9ULY+Wt7oi6inV2oLWurc0AtpLM5VA51UbUQNAi7HEKgRnBFtA60iARoTgQjvpAxJiSSBigXkmAeg2AgjGIyDg0PpRJhTBR6fm6hbCnmUKHuNcoLJfK2g8p1XFHkaiEy2yXopvUyERpuwjlYrtx2nIDVzZDoIrcAT8zBOg8eMwfaW2du4VVOuLryMGqhss4biC/IFKVsJsr1q0p4gHKzXkAJHVMWT2BRC62EW2wZVaXq5DAXatP58ceGSAmiaoYZOtzu9Wrrstxr8JfZvBQuK6wHVldt9Nx6D6IEl5Wgm7uEFVgNVmU78ctiCda9wTivwBtal7fR8zZ8X2cl7HMvYVWQzsuHa3zTKIWHDNZQNkUCVZeZ26AWKuzpV0mrWuZZtQDddo/uNSGz85f1y/f9wN7urKpqOPhxu7rZk/iWCfkdkxyEfsviLerN8812eOeg3Pat+IKWhW7O7e9M2UKVAivKrEBdVJQ6s6LcbD0L6q7av5I8s27/7nOxgbJqmNtV7V6L2lRzb1fjuf0sDQ+Zgmp771+R38C8cthLWohSr0UJ+7xeT9pHq1xZK1eXIt8BCAPzWpR669C9a1uKzDqRWSi3jSKUKmrr3nToS6x92zjm2wZlBMdCGd+PSSB9LQhIQgKOdURlwHympY8j7UecRRExTGAsqQp80JwLbGLWzKAlVJVoBgMaiTvYev1lLszsbNstRZ6pzQBMZrNd+b7CRzgQUYi1ikQcgE9x6BPJDBOKgvaBSMkDQnEYSKIowREXQkexCRjloZCx3D7Srl5tG7+c76q3QC10AHXzEoNaFN6s2ePVqxlqmsdlSyhqh7ox/u33/IdOaaHKwQp1aQupYrkUVn8Xq8nJ7PwnrzGM93fvALYTQG++B63fuRmtlMSMC8al4CoSTCuhjcY6CImKWRT5vq9AmTggkkksKQVjCNV+YHyAsJnw27nZ6Hh/ar7XAzut/l/U2mSB/p6yb3vqfbWGEYYxCTQPSSSoZkqLMIxB81CHSjIZMCNDEptGfiggoMxghamJA6x9kH+utoWEcU3TXO/q+k1zfxXP/lR8Xv3kZca79mboh1+TcfrvcTJKZ8j72Xv9X+rd/NT0gfVm1hW1Wngdt1x1VqKuQM/s7k24bsyxjZdQ1UtocnThVTnAysNt2qwszOx6keXQ7NbeDHVWZaE6P/xDCbef+88Z+l06+ZpeLvfB95Nm1mT/rS0jxvyQh1FEuYgYDWJGWSiCCPxIBkJSP1SB5lKyWHAsBA98oUhMJYZIcRGE/1+hKiVsZ+/V2lUseKdits7zPWV/JMfEQcCJ73PKI2K44lgbKSnhOg6CWJNI+DHzfRbGvh8AI4Iy34CkLOLCaByh35NrnrnyNzOF/zs1RnAUsjgkgsVBQCKGWRhiImMDNJIRBJyYmGpGsR+GfhzQUIQs1JiI0NeMmd3L4WBVoW74/Py3/wQAAP//qBcQEGkNAAA=
      image: local.test/lanekeeper:b42cdfbac1c8
      imagePullPolicy: IfNotPresent
      name: warden
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 256Mi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
      - mountPath: /var/run/lanekeeper/gateway
        name: gateway-token
        readOnly: true
      - mountPath: /tmp
        name: warden-tmp
    - command:
      - /lanekeeper/runner
      - execute
      - capture
      image: local.test/lanekeeper:b42cdfbac1c8
      imagePullPolicy: IfNotPresent
      name: capture
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 256Mi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
      - mountPath: /workspace
        name: workspace
        subPath: checkout
      - mountPath: /tmp
        name: capture-tmp
    - command:
      - /lanekeeper/runner
      - execute
      - "0"
      image: local.test/toolchain:1
      imagePullPolicy: IfNotPresent
      name: sandbox
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 10Gi
          memory: 4Gi
        requests:
          cpu: 100m
          ephemeral-storage: 256Mi
          memory: 256Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
        readOnly: true
      - mountPath: /workspace
        name: workspace
        subPath: checkout
      - mountPath: /home/lane
        name: home
      - mountPath: /tmp
        name: sandbox-tmp
    dnsPolicy: ClusterFirst
    enableServiceLinks: false
    initContainers:
    - command:
      - /usr/local/bin/lanekeeper-runner
      - stage
      env:
      - name: LANEKEEPER_TASK
        value: H4sIAAAAAAAA/6RWXVfjOBJ931/h1ZmH3dmQSLJsy5kzD05iINOTQLqBJhDOHn2UEoMjB1smhD789z1OaCZMMz2zu3lTWaV7r+pWKV/QA5RVVljUJS2UCwuo+wVZsYRqJRSgLgIKB0u6iJaotY2jbpOSmU1m56iF6kyjLsIBMYrT6CCmLD5gPKQHMgr0gWZAsA6U9mOMnluogvsabHOu30Jz4WAtNg1gtkJdRHA7xm1KWJtigprN5QOU4x1mQ+0OYAXlwUteey9UbSoHy3b1oFALKYG66KD59dKj4djrpx/PhofDfnKWbqMzOxoOe7eDfj85O5kn62EvmQ/Pr05O8W047Xw+ueRDlfaylA4eTz9WNU/X/fl0+KG4Gj7d4jRZD9czO3xKF6MeP0rIeZo8jqZnR4f11WeXX132cpX1BpNPyeP46Y6dDBQenSVk1GOXg7OhPxqk69FtQmd2dHa+Hl8Ul4OzER2dDZ9Gg8R/ia3/yukz++b8w7t1up4ev7DsJ5NXxoNkogaTeZLOO79enRxfXmBRR3fFYDGzjGyMPTu9H6S3G9dfbjar/tHDx4f78zP9a/9+MB488aMriOJl6nf6808Lyzf9RZJM1+FjzaLB4czKoNO34fhwlI7Wg/l0cPERnyaT404vmQyS+TAd9YaNCp2u015nPRmOkmkvMbyfTJL18WQ6mNmLj/ik15umh0mdcN77EFyeDu3y/JhfZZmhxw/uCZtRUhz1+/dHn0Ys7iWjfoJVMkon/eFhOZ5ZDmw6DYN0OsZm/NA7in5xvPhk1CS6lYfn67S44BcfetVVkiXm8K4k03xz6z79kh9fzQX55eTDzI4/00Lrfz1MH8Wh3dxdfpajmk5+/nlmt4ZJx4N3TNT4eV2Ud41/pagak8ZhyOMooBDEhCpB/YhrFRvGCSiBucI69EWsBWohV0KTwYEQQ7CkBkwAfsQIjX3la8wFgJAKDAmkEbyx9ULY+Wt7oi6inV2oLWurc0AtpLM5VA51UbUQNAi7HEKgRnBFtA60iARoTgQjvpAxJiSSBigXkmAeg2AgjGIyDg0PpRJhTBR6fm6hbCnmUKHuNcoLJfK2g8p1XFHkaiEy2yXopvUyERpuwjlYrtx2nIDVzZDoIrcAT8zBOg8eMwfaW2du4VVOuLryMGqhss4biC/IFKVsJsr1q0p4gHKzXkAJHVMWT2BRC62EW2wZVaXq5DAXatP58ceGSAmiaoYZOtzu9Wrrstxr8JfZvBQuK6wHVldt9Nx6D6IEl5Wgm7uEFVgNVmU78ctiCda9wTivwBtal7fR8zZ8X2cl7HMvYVWQzsuHa3zTKIWHDNZQNkUCVZeZ26AWKuzpV0mrWuZZtQDddo/uNSGz85f1y/f9wN7urKpqOPhxu7rZk/iWCfkdkxyEfsviLerN8812eOeg3Pat+IKWhW7O7e9M2UKVAivKrEBdVJQ6s6LcbD0L6q7av5I8s27/7nOxgbJqmNtV7V6L2lRzb1fjuf0sDQ+Zgmp771+R38C8cthLWohSr0UJ+7xeT9pHq1xZK1eXIt8BCAPzWpR669C9a1uKzDqRWSi3jSKUKmrr3nToS6x92zjm2wZlBMdCGd+PSSB9LQhIQgKOdURlwHympY8j7UecRRExTGAsqQp80JwLbGLWzKAlVJVoBgMaiTvYev1lLszsbNstRZ6pzQBMZrNd+b7CRzgQUYi1ikQcgE9x6BPJDBOKgvaBSMkDQnEYSKIowREXQkexCRjloZCx3D7Srl5tG7+c76q3QC10AHXzEoNaFN6s2ePVqxlqmsdlSyhqh7ox/u33/IdOaaHKwQp1aQupYrkUVn8Xq8nJ7PwnrzGM93fvALYTQG++B63fuRmtlMSMC8al4CoSTCuhjcY6CImKWRT5vq9AmTggkkksKQVjCNV+YHyAsJnw27nZ6Hh/ar7XAzut/l/U2mSB/p6yb3vqfbWGEYYxCTQPSSSoZkqLMIxB81CHSjIZMCNDEptGfiggoMxghamJA6x9kH+utoWEcU3TXO/q+k1zfxXP/lR8Xv3kZca79mboh1+TcfrvcTJKZ8j72Xv9X+rd/NT0gfVm1hW1Wngdt1x1VqKuQM/s7k24bsyxjZdQ1UtocnThVTnAysNt2qwszOx6keXQ7NbeDHVWZaE6P/xDCbef+88Z+l06+ZpeLvfB95Nm1mT/rS0jxvyQh1FEuYgYDWJGWSiCCPxIBkJSP1SB5lKyWHAsBA98oUhMJYZIcRGE/1+hKiVsZ+/V2lUseKdits7zPWV/JMfEQcCJ73PKI2K44lgbKSnhOg6CWJNI+DHzfRbGvh8AI4Iy34CkLOLCaByh35NrnrnyNzOF/zs1RnAUsjgkgsVBQCKGWRhiImMDNJIRBJyYmGpGsR+GfhzQUIQs1JiI0NeMmd3L4WBVoW74/Py3/wQAAP//qBcQEGkNAAA=
      image: local.test/lanekeeper:b42cdfbac1c8
      imagePullPolicy: IfNotPresent
      name: stage
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 256Mi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
        runAsUser: 65532
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
      - mountPath: /stage
        name: workspace
      - mountPath: /var/run/lanekeeper/gateway
        name: gateway-token
        readOnly: true
      - mountPath: /tmp
        name: stage-tmp
    nodeName: node
    nodeSelector:
      kubernetes.io/os: linux
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext:
      fsGroup: 1000
      runAsGroup: 1000
      runAsNonRoot: true
      runAsUser: 1000
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 2
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: gateway-token
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            audience: lanekeeper-gateway
            expirationSeconds: 3600
            path: token
    - emptyDir: {}
      name: shared
    - emptyDir: {}
      name: workspace
    - emptyDir: {}
      name: stage-tmp
    - emptyDir: {}
      name: warden-tmp
    - emptyDir: {}
      name: capture-tmp
    - emptyDir: {}
      name: home
    - emptyDir: {}
      name: sandbox-tmp
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:32:22Z"
      observedGeneration: 1
      status: "False"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:31:44Z"
      observedGeneration: 1
      reason: PodCompleted
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:32:21Z"
      observedGeneration: 1
      reason: PodCompleted
      status: "False"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:32:21Z"
      observedGeneration: 1
      reason: PodCompleted
      status: "False"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2027-01-02T07:31:41Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - allocatedResources:
        cpu: 20m
        ephemeral-storage: 16Mi
        memory: 64Mi
      containerID: containerd://8587e95b42a3120a6c1982d6daf3c089e6a48af872745871fa16e2c635070d91
      image: local.test/lanekeeper:b42cdfbac1c8
      imageID: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
      lastState: {}
      name: capture
      ready: false
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 256Mi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://8587e95b42a3120a6c1982d6daf3c089e6a48af872745871fa16e2c635070d91
          exitCode: 0
          finishedAt: "2027-01-02T07:32:19Z"
          reason: Completed
          startedAt: "2027-01-02T07:31:46Z"
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
      - mountPath: /workspace
        name: workspace
      - mountPath: /tmp
        name: capture-tmp
    - allocatedResources:
        cpu: 100m
        ephemeral-storage: 256Mi
        memory: 256Mi
      containerID: containerd://242fccc603a7123622c55e1ced2471f03a8639faf9bfd177906b4580593f66f9
      image: local.test/toolchain:1
      imageID: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      lastState: {}
      name: sandbox
      ready: false
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 10Gi
          memory: 4Gi
        requests:
          cpu: 100m
          ephemeral-storage: 256Mi
          memory: 256Mi
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://242fccc603a7123622c55e1ced2471f03a8639faf9bfd177906b4580593f66f9
          exitCode: 0
          finishedAt: "2027-01-02T07:32:19Z"
          reason: Completed
          startedAt: "2027-01-02T07:31:46Z"
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /workspace
        name: workspace
      - mountPath: /home/lane
        name: home
      - mountPath: /tmp
        name: sandbox-tmp
    - allocatedResources:
        cpu: 20m
        ephemeral-storage: 16Mi
        memory: 64Mi
      containerID: containerd://52fd3d3033afb4d6989e6c01de26a3c0e6f09f8775154b3612162528739b7214
      image: local.test/lanekeeper:b42cdfbac1c8
      imageID: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
      lastState: {}
      name: warden
      ready: false
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 256Mi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://52fd3d3033afb4d6989e6c01de26a3c0e6f09f8775154b3612162528739b7214
          exitCode: 0
          finishedAt: "2027-01-02T07:32:19Z"
          message: '{"version":1,"report":{"name":"3/result.json","digest":"sha256:b6d0f62591c875c5872a6cd8a87d87604607d5a835b4c174a67b975f502611e8"}}'
          reason: Completed
          startedAt: "2027-01-02T07:31:45Z"
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
      - mountPath: /var/run/lanekeeper/gateway
        name: gateway-token
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /tmp
        name: warden-tmp
    hostIP: 10.89.0.1
    hostIPs:
    - ip: 10.89.0.1
    initContainerStatuses:
    - allocatedResources:
        cpu: 20m
        ephemeral-storage: 16Mi
        memory: 64Mi
      containerID: containerd://60175f162a7104a5f74c34d95ed648f38c06617a45987244cf89012616221fb3
      image: local.test/lanekeeper:b42cdfbac1c8
      imageID: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
      lastState: {}
      name: stage
      ready: true
      resources:
        limits:
          cpu: "2"
          ephemeral-storage: 256Mi
          memory: 2Gi
        requests:
          cpu: 20m
          ephemeral-storage: 16Mi
          memory: 64Mi
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://60175f162a7104a5f74c34d95ed648f38c06617a45987244cf89012616221fb3
          exitCode: 0
          finishedAt: "2027-01-02T07:31:44Z"
          message: '{"version":1}'
          reason: Completed
          startedAt: "2027-01-02T07:31:43Z"
      volumeMounts:
      - mountPath: /lanekeeper
        name: shared
      - mountPath: /stage
        name: workspace
      - mountPath: /var/run/lanekeeper/gateway
        name: gateway-token
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /tmp
        name: stage-tmp
    observedGeneration: 1
    phase: Succeeded
    podIP: 10.89.0.127
    podIPs:
    - ip: 10.89.0.127
    qosClass: Burstable
    startTime: "2027-01-02T07:31:41Z"
