# increase() cannot see the step with which a series begins. So a series that is
# new in the window counts in full, and increase() is only for the others.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: lanekeeper
  namespace: lanekeeper-system
spec:
  groups:
    - name: lanekeeper
      rules:
        - alert: LanekeeperHasNoLeader
          expr: absent(leader_election_master_status{name="lanekeeper-manager"} == 1)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No manager leads, or none can be scraped.
            description: Lanes do not move without a leader. Look at the manager's pods and their logs.
        - alert: LanekeeperReconcileErrors
          expr: sum(rate(controller_runtime_reconcile_errors_total{controller="agentlane"}[5m])) > 0
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: The manager keeps failing to move a lane.
            description: The manager's log names the lane and the error.
        - alert: LanekeeperLaneUnsealed
          expr: |-
            sum (
              max_over_time(lanekeeper_unsealed_lanes_total[1h])
                unless last_over_time(lanekeeper_unsealed_lanes_total[1h] offset 1h)
              or increase(lanekeeper_unsealed_lanes_total[1h])
            ) > 0
          labels: {severity: critical}
          annotations:
            summary: A lane was deleted without its audit record.
            description: The manager's log and the NotSealed Events name the lane and the cause.
        - alert: LanekeeperCheckBypassed
          expr: |-
            sum by (workspace, check) (
              max_over_time(lanekeeper_bypasses_total[1h])
                unless last_over_time(lanekeeper_bypasses_total[1h] offset 1h)
              or increase(lanekeeper_bypasses_total[1h])
            ) > 0
          labels: {severity: warning}
          annotations:
            summary: A person bypassed a check.
            description: The Evidence of {{ $labels.check }} in {{ $labels.workspace }} says who and why. Have the lane verified afterwards.
        - alert: LanekeeperMergedUnverified
          expr: |-
            sum by (workspace) (
              max_over_time(lanekeeper_changes_total{outcome="MergedUnverified"}[1h])
                unless last_over_time(lanekeeper_changes_total{outcome="MergedUnverified"}[1h] offset 1h)
              or increase(lanekeeper_changes_total{outcome="MergedUnverified"}[1h])
            ) > 0
          labels: {severity: warning}
          annotations:
            summary: A pull request was merged without a green gate.
            description: "Require lanekeeper/gate on the branch. To see which lane it was, run: kubectl lane list -n {{ $labels.workspace }}"
        - alert: LanekeeperNoAnswers
          expr: |-
            sum by (workspace) (
              max_over_time(lanekeeper_evidence_total{result="Error"}[1h])
                unless last_over_time(lanekeeper_evidence_total{result="Error"}[1h] offset 1h)
              or increase(lanekeeper_evidence_total{result="Error"}[1h])
            ) >= 3
          labels: {severity: warning}
          annotations:
            summary: Checks end without a verdict.
            description: Look at the Evidence with the result Error in {{ $labels.workspace }}, and at the nodes and the gateway.
        - alert: LanekeeperLaneBlocked
          expr: max by (workspace) (lanekeeper_longest_phase_seconds{phase="Blocked"}) > 3600
          labels: {severity: warning}
          annotations:
            summary: A lane has been blocked for over an hour.
            description: "To see what it needs, run: kubectl lane list -n {{ $labels.workspace }}"
        - alert: LanekeeperQueueSlow
          expr: max by (workspace) (lanekeeper_longest_wait_seconds{wait="queue"}) > 3600
          labels: {severity: warning}
          annotations:
            summary: A lane has queued for over an hour.
            description: Finish or cancel the lanes ahead of it in {{ $labels.workspace }}, or raise the contract's pace.
        - alert: LanekeeperReviewOverdue
          expr: max by (workspace) (lanekeeper_longest_wait_seconds{wait="review"}) > 86400
          labels: {severity: info}
          annotations:
            summary: A lane has waited over a day for a sign-off.
            description: "To see whose, run: kubectl lane list -n {{ $labels.workspace }}"
        - alert: LanekeeperCheckFlaky
          expr: |-
            sum by (workspace, check) (
              max_over_time(lanekeeper_flaky_checks_total[1h])
                unless last_over_time(lanekeeper_flaky_checks_total[1h] offset 1h)
              or increase(lanekeeper_flaky_checks_total[1h])
            ) > 0
          labels: {severity: info}
          annotations:
            summary: A check gave another result for the same inputs.
            description: Repair {{ $labels.check }} in {{ $labels.workspace }}, or add what it depends on to its inputs.
        - alert: LanekeeperVerificationsSlow
          expr: |-
            sum by (workspace) (
              max_over_time(lanekeeper_slow_verifications_total[1h])
                unless last_over_time(lanekeeper_slow_verifications_total[1h] offset 1h)
              or increase(lanekeeper_slow_verifications_total[1h])
            ) >= 5
          labels: {severity: info}
          annotations:
            summary: Five verifications in an hour took over 30 seconds.
            description: Agents in {{ $labels.workspace }} wait long for feedback. Give the checks narrower inputs, so that more results are reused.
