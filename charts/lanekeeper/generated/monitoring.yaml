# Generated from config/ by make generate. Do not edit.
apiVersion: v1
data:
  lanekeeper.json: |
    {
      "uid": "lanekeeper",
      "title": "Lanekeeper",
      "description": "Where lanes stand, what they proved, what policy denied, and what they spent.",
      "tags": ["lanekeeper"],
      "schemaVersion": 39,
      "editable": true,
      "graphTooltip": 1,
      "refresh": "1m",
      "time": {"from": "now-24h", "to": "now"},
      "templating": {
        "list": [
          {"name": "datasource", "label": "Data source", "type": "datasource", "query": "prometheus"},
          {
            "name": "workspace",
            "label": "Workspace",
            "type": "query",
            "datasource": {"type": "prometheus", "uid": "${datasource}"},
            "query": "label_values(lanekeeper_lanes, workspace)",
            "refresh": 2,
            "sort": 1,
            "multi": true,
            "includeAll": true,
            "allValue": ".+",
            "current": {"text": "All", "value": "$__all"}
          }
        ]
      },
      "panels": [
        {
          "id": 1,
          "type": "row",
          "title": "Now",
          "collapsed": false,
          "gridPos": {"h": 1, "w": 24, "x": 0, "y": 0},
          "panels": []
        },
        {
          "id": 2,
          "type": "stat",
          "title": "Under way",
          "description": "Lanes that have neither ended nor blocked.",
          "gridPos": {"h": 4, "w": 4, "x": 0, "y": 1},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sum(max by (workspace, phase) (lanekeeper_lanes{workspace=~\"$workspace\", phase!~\"Blocked|Succeeded|Failed|Cancelled\"})) or vector(0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 3,
          "type": "stat",
          "title": "Blocked",
          "description": "Lanes that cannot go on until a person acts.",
          "gridPos": {"h": 4, "w": 4, "x": 4, "y": 1},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sum(max by (workspace, phase) (lanekeeper_lanes{workspace=~\"$workspace\", phase=\"Blocked\"})) or vector(0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null},
                  {"color": "orange", "value": 1}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 4,
          "type": "stat",
          "title": "Awaiting sign-off",
          "description": "Lanes that wait for a reviewer.",
          "gridPos": {"h": 4, "w": 4, "x": 8, "y": 1},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sum(max by (workspace, wait) (lanekeeper_waiting_lanes{workspace=~\"$workspace\", wait=~\"review|approval\"})) or vector(0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 5,
          "type": "stat",
          "title": "Longest wait for sign-off",
          "description": "Of the lanes that wait now.",
          "gridPos": {"h": 4, "w": 4, "x": 12, "y": 1},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "max(lanekeeper_longest_wait_seconds{workspace=~\"$workspace\", wait=~\"review|approval\"}) or vector(0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "s",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 6,
          "type": "stat",
          "title": "Queued",
          "description": "Lanes that wait for room under their contract's pace.",
          "gridPos": {"h": 4, "w": 4, "x": 16, "y": 1},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sum(max by (workspace, wait) (lanekeeper_waiting_lanes{workspace=~\"$workspace\", wait=\"queue\"})) or vector(0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 7,
          "type": "stat",
          "title": "Longest wait in the queue",
          "description": "Of the lanes that wait now.",
          "gridPos": {"h": 4, "w": 4, "x": 20, "y": 1},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "max(lanekeeper_longest_wait_seconds{workspace=~\"$workspace\", wait=\"queue\"}) or vector(0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "s",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 8,
          "type": "row",
          "title": "Flow",
          "collapsed": false,
          "gridPos": {"h": 1, "w": 24, "x": 0, "y": 5},
          "panels": []
        },
        {
          "id": 9,
          "type": "timeseries",
          "title": "Lanes by phase",
          "description": "Lanes that have not ended.",
          "gridPos": {"h": 8, "w": 16, "x": 0, "y": 6},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (phase) (max by (workspace, phase) (lanekeeper_lanes{workspace=~\"$workspace\", phase!~\"Succeeded|Failed|Cancelled\"}))",
              "instant": false,
              "range": true,
              "legendFormat": "{{phase}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "palette-classic"},
              "custom": {
                "fillOpacity": 20,
                "lineInterpolation": "stepAfter",
                "stacking": {"mode": "normal", "group": "A"}
              }
            },
            "overrides": []
          },
          "options": {
            "legend": {"showLegend": true, "displayMode": "list", "placement": "bottom", "calcs": []},
            "tooltip": {"mode": "multi", "sort": "desc"}
          }
        },
        {
          "id": 10,
          "type": "bargauge",
          "title": "Lanes that ended",
          "description": "In the time range, also if they have been deleted since.",
          "gridPos": {"h": 8, "w": 8, "x": 16, "y": 6},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "round(sum by (phase) (max_over_time(lanekeeper_ended_lanes_total{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_ended_lanes_total{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_ended_lanes_total{workspace=~\"$workspace\"}[$__range])))",
              "instant": true,
              "range": false,
              "legendFormat": "{{phase}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "fixed", "fixedColor": "blue"},
              "noValue": "None",
              "displayName": "${__field.labels.phase}"
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "orientation": "horizontal",
            "displayMode": "basic"
          }
        },
        {
          "id": 11,
          "type": "bargauge",
          "title": "Mean time in phase",
          "description": "Of the stays that ended in the time range.",
          "gridPos": {"h": 8, "w": 12, "x": 0, "y": 14},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (phase) (max_over_time(lanekeeper_phase_seconds_sum{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_phase_seconds_sum{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_phase_seconds_sum{workspace=~\"$workspace\"}[$__range])) / (sum by (phase) (max_over_time(lanekeeper_phase_seconds_count{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_phase_seconds_count{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_phase_seconds_count{workspace=~\"$workspace\"}[$__range])) > 0)",
              "instant": true,
              "range": false,
              "legendFormat": "{{phase}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "s",
              "min": 0,
              "color": {"mode": "fixed", "fixedColor": "blue"},
              "noValue": "None",
              "displayName": "${__field.labels.phase}"
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "orientation": "horizontal",
            "displayMode": "basic"
          }
        },
        {
          "id": 12,
          "type": "bargauge",
          "title": "Mean wait",
          "description": "For room (queue), for the next day's budget (funds) and for a sign-off (review). Of the waits that ended in the time range.",
          "gridPos": {"h": 8, "w": 12, "x": 12, "y": 14},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (wait) (max_over_time(lanekeeper_wait_seconds_sum{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_wait_seconds_sum{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_wait_seconds_sum{workspace=~\"$workspace\"}[$__range])) / (sum by (wait) (max_over_time(lanekeeper_wait_seconds_count{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_wait_seconds_count{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_wait_seconds_count{workspace=~\"$workspace\"}[$__range])) > 0)",
              "instant": true,
              "range": false,
              "legendFormat": "{{wait}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "s",
              "min": 0,
              "color": {"mode": "fixed", "fixedColor": "blue"},
              "noValue": "None",
              "displayName": "${__field.labels.wait}"
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "orientation": "horizontal",
            "displayMode": "basic"
          }
        },
        {
          "id": 13,
          "type": "row",
          "title": "Evidence",
          "collapsed": false,
          "gridPos": {"h": 1, "w": 24, "x": 0, "y": 22},
          "panels": []
        },
        {
          "id": 14,
          "type": "stat",
          "title": "Results",
          "description": "Evidence issued in the time range.",
          "gridPos": {"h": 4, "w": 4, "x": 0, "y": 23},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "round(sum(max_over_time(lanekeeper_evidence_total{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_evidence_total{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_evidence_total{workspace=~\"$workspace\"}[$__range]))) or vector(0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 15,
          "type": "stat",
          "title": "Reused",
          "description": "The share of results that repeat earlier Evidence with the same inputs.",
          "gridPos": {"h": 4, "w": 4, "x": 4, "y": 23},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "(sum(max_over_time(lanekeeper_reused_evidence_total{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_reused_evidence_total{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_reused_evidence_total{workspace=~\"$workspace\"}[$__range])) or vector(0)) / (sum(max_over_time(lanekeeper_evidence_total{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_evidence_total{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_evidence_total{workspace=~\"$workspace\"}[$__range])) > 0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "percentunit",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 16,
          "type": "stat",
          "title": "Flaky results",
          "description": "A check gave another result for the same inputs.",
          "gridPos": {"h": 4, "w": 4, "x": 8, "y": 23},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "round(sum(max_over_time(lanekeeper_flaky_checks_total{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_flaky_checks_total{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_flaky_checks_total{workspace=~\"$workspace\"}[$__range]))) or vector(0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null},
                  {"color": "orange", "value": 1}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 17,
          "type": "stat",
          "title": "Verifications",
          "description": "Verifications that gave an answer.",
          "gridPos": {"h": 4, "w": 4, "x": 12, "y": 23},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "round(sum(max_over_time(lanekeeper_verification_seconds_count{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_verification_seconds_count{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_verification_seconds_count{workspace=~\"$workspace\"}[$__range]))) or vector(0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 18,
          "type": "stat",
          "title": "Verifications over 30 s",
          "description": "From reserving the pod to recording its results.",
          "gridPos": {"h": 4, "w": 4, "x": 16, "y": 23},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "round(sum(max_over_time(lanekeeper_slow_verifications_total{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_slow_verifications_total{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_slow_verifications_total{workspace=~\"$workspace\"}[$__range]))) or vector(0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 19,
          "type": "stat",
          "title": "Verification, 90th percentile",
          "description": "Estimated from buckets.",
          "gridPos": {"h": 4, "w": 4, "x": 20, "y": 23},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "histogram_quantile(0.9, sum by (le) (max_over_time(lanekeeper_verification_seconds_bucket{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_verification_seconds_bucket{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_verification_seconds_bucket{workspace=~\"$workspace\"}[$__range])))",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "s",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 20,
          "type": "bargauge",
          "title": "Evidence by result",
          "description": "In the time range.",
          "gridPos": {"h": 8, "w": 8, "x": 0, "y": 27},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "round(sum by (result) (max_over_time(lanekeeper_evidence_total{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_evidence_total{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_evidence_total{workspace=~\"$workspace\"}[$__range])))",
              "instant": true,
              "range": false,
              "legendFormat": "{{result}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "fixed", "fixedColor": "blue"},
              "noValue": "None",
              "displayName": "${__field.labels.result}"
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "orientation": "horizontal",
            "displayMode": "basic"
          }
        },
        {
          "id": 21,
          "type": "bargauge",
          "title": "Checks that did not pass",
          "description": "The ten most frequent.",
          "gridPos": {"h": 8, "w": 8, "x": 8, "y": 27},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sort_desc(topk(10, round(sum by (check, result) (max_over_time(lanekeeper_evidence_total{workspace=~\"$workspace\", result=~\"Failed|Error\"}[$__range]) unless last_over_time(lanekeeper_evidence_total{workspace=~\"$workspace\", result=~\"Failed|Error\"}[1h] offset $__range) or increase(lanekeeper_evidence_total{workspace=~\"$workspace\", result=~\"Failed|Error\"}[$__range]))) > 0))",
              "instant": true,
              "range": false,
              "legendFormat": "{{check}} {{result}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "fixed", "fixedColor": "blue"},
              "noValue": "None",
              "displayName": "${__field.labels.check} ${__field.labels.result}"
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "orientation": "horizontal",
            "displayMode": "basic"
          }
        },
        {
          "id": 22,
          "type": "bargauge",
          "title": "Flaky checks",
          "description": "The ten most frequent.",
          "gridPos": {"h": 8, "w": 8, "x": 16, "y": 27},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sort_desc(topk(10, round(sum by (check) (max_over_time(lanekeeper_flaky_checks_total{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_flaky_checks_total{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_flaky_checks_total{workspace=~\"$workspace\"}[$__range]))) > 0))",
              "instant": true,
              "range": false,
              "legendFormat": "{{check}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "fixed", "fixedColor": "blue"},
              "noValue": "None",
              "displayName": "${__field.labels.check}"
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "orientation": "horizontal",
            "displayMode": "basic"
          }
        },
        {
          "id": 23,
          "type": "row",
          "title": "Policy",
          "collapsed": false,
          "gridPos": {"h": 1, "w": 24, "x": 0, "y": 35},
          "panels": []
        },
        {
          "id": 24,
          "type": "bargauge",
          "title": "Denials by rule",
          "description": "The ten most frequent, with where each was caught: at admission, by a hook, or by the check of the tree.",
          "gridPos": {"h": 8, "w": 16, "x": 0, "y": 36},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sort_desc(topk(10, round(sum by (rule, stage) (max_over_time(lanekeeper_denials_total{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_denials_total{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_denials_total{workspace=~\"$workspace\"}[$__range]))) > 0))",
              "instant": true,
              "range": false,
              "legendFormat": "{{rule}} ({{stage}})"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "fixed", "fixedColor": "blue"},
              "noValue": "None",
              "displayName": "${__field.labels.rule} (${__field.labels.stage})"
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "orientation": "horizontal",
            "displayMode": "basic"
          }
        },
        {
          "id": 25,
          "type": "bargauge",
          "title": "Bypasses",
          "description": "Checks that a person waived.",
          "gridPos": {"h": 8, "w": 8, "x": 16, "y": 36},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sort_desc(topk(10, round(sum by (check) (max_over_time(lanekeeper_bypasses_total{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_bypasses_total{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_bypasses_total{workspace=~\"$workspace\"}[$__range]))) > 0))",
              "instant": true,
              "range": false,
              "legendFormat": "{{check}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "fixed", "fixedColor": "blue"},
              "noValue": "None",
              "displayName": "${__field.labels.check}"
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "orientation": "horizontal",
            "displayMode": "basic"
          }
        },
        {
          "id": 26,
          "type": "row",
          "title": "Spend",
          "collapsed": false,
          "gridPos": {"h": 1, "w": 24, "x": 0, "y": 44},
          "panels": []
        },
        {
          "id": 27,
          "type": "timeseries",
          "title": "Tokens in the last hour",
          "description": "Input does not include cached input.",
          "gridPos": {"h": 8, "w": 8, "x": 0, "y": 45},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (kind) (max_over_time(lanekeeper_tokens_total{workspace=~\"$workspace\"}[1h]) unless last_over_time(lanekeeper_tokens_total{workspace=~\"$workspace\"}[1h] offset 1h) or increase(lanekeeper_tokens_total{workspace=~\"$workspace\"}[1h]))",
              "instant": false,
              "range": true,
              "legendFormat": "{{kind}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "palette-classic"},
              "custom": {
                "fillOpacity": 20,
                "lineInterpolation": "stepAfter",
                "stacking": {"mode": "normal", "group": "A"}
              }
            },
            "overrides": []
          },
          "options": {
            "legend": {"showLegend": true, "displayMode": "list", "placement": "bottom", "calcs": []},
            "tooltip": {"mode": "multi", "sort": "desc"}
          }
        },
        {
          "id": 28,
          "type": "timeseries",
          "title": "Cost in the last hour",
          "description": "At the prices, and in the currency, that the contracts give.",
          "gridPos": {"h": 8, "w": 8, "x": 8, "y": 45},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sum by (workspace) (max_over_time(lanekeeper_cost_total{workspace=~\"$workspace\"}[1h]) unless last_over_time(lanekeeper_cost_total{workspace=~\"$workspace\"}[1h] offset 1h) or increase(lanekeeper_cost_total{workspace=~\"$workspace\"}[1h]))",
              "instant": false,
              "range": true,
              "legendFormat": "{{workspace}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "palette-classic"},
              "custom": {
                "fillOpacity": 20,
                "lineInterpolation": "stepAfter",
                "stacking": {"mode": "normal", "group": "A"}
              }
            },
            "overrides": []
          },
          "options": {
            "legend": {"showLegend": true, "displayMode": "list", "placement": "bottom", "calcs": []},
            "tooltip": {"mode": "multi", "sort": "desc"}
          }
        },
        {
          "id": 29,
          "type": "bargauge",
          "title": "Cost by workspace",
          "description": "The ten highest in the time range.",
          "gridPos": {"h": 8, "w": 8, "x": 16, "y": 45},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sort_desc(topk(10, sum by (workspace) (max_over_time(lanekeeper_cost_total{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_cost_total{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_cost_total{workspace=~\"$workspace\"}[$__range])) > 0))",
              "instant": true,
              "range": false,
              "legendFormat": "{{workspace}}"
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "fixed", "fixedColor": "blue"},
              "noValue": "None",
              "displayName": "${__field.labels.workspace}"
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "orientation": "horizontal",
            "displayMode": "basic"
          }
        },
        {
          "id": 30,
          "type": "row",
          "title": "Pull requests",
          "collapsed": false,
          "gridPos": {"h": 1, "w": 24, "x": 0, "y": 53},
          "panels": []
        },
        {
          "id": 31,
          "type": "stat",
          "title": "Awaiting merge",
          "description": "Open pull requests that have met every requirement.",
          "gridPos": {"h": 4, "w": 4, "x": 0, "y": 54},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sum(max by (workspace, wait) (lanekeeper_waiting_lanes{workspace=~\"$workspace\", wait=\"merge\"})) or vector(0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 32,
          "type": "stat",
          "title": "Merge rate",
          "description": "The share that was merged, of the pull requests whose lanes ended. Only forge.until: Merged counts.",
          "gridPos": {"h": 4, "w": 5, "x": 4, "y": 54},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "(sum(max_over_time(lanekeeper_changes_total{workspace=~\"$workspace\", outcome=~\"Merged|MergedUnverified\"}[$__range]) unless last_over_time(lanekeeper_changes_total{workspace=~\"$workspace\", outcome=~\"Merged|MergedUnverified\"}[1h] offset $__range) or increase(lanekeeper_changes_total{workspace=~\"$workspace\", outcome=~\"Merged|MergedUnverified\"}[$__range])) or vector(0)) / (sum(max_over_time(lanekeeper_changes_total{workspace=~\"$workspace\", outcome!=\"NotOpened\"}[$__range]) unless last_over_time(lanekeeper_changes_total{workspace=~\"$workspace\", outcome!=\"NotOpened\"}[1h] offset $__range) or increase(lanekeeper_changes_total{workspace=~\"$workspace\", outcome!=\"NotOpened\"}[$__range])) > 0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "percentunit",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 33,
          "type": "stat",
          "title": "Rounds of review",
          "description": "How often people sent a merged pull request back, on average.",
          "gridPos": {"h": 4, "w": 5, "x": 9, "y": 54},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sum(max_over_time(lanekeeper_change_review_rounds_sum{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_change_review_rounds_sum{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_change_review_rounds_sum{workspace=~\"$workspace\"}[$__range])) / (sum(max_over_time(lanekeeper_change_review_rounds_count{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_change_review_rounds_count{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_change_review_rounds_count{workspace=~\"$workspace\"}[$__range])) > 0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 34,
          "type": "stat",
          "title": "Cost per merged change",
          "description": "Includes the cost of the changes that were not merged. In the contracts' currency.",
          "gridPos": {"h": 4, "w": 5, "x": 14, "y": 54},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "sum(max_over_time(lanekeeper_change_cost_total{workspace=~\"$workspace\"}[$__range]) unless last_over_time(lanekeeper_change_cost_total{workspace=~\"$workspace\"}[1h] offset $__range) or increase(lanekeeper_change_cost_total{workspace=~\"$workspace\"}[$__range])) / (sum(max_over_time(lanekeeper_changes_total{workspace=~\"$workspace\", outcome=~\"Merged|MergedUnverified\"}[$__range]) unless last_over_time(lanekeeper_changes_total{workspace=~\"$workspace\", outcome=~\"Merged|MergedUnverified\"}[1h] offset $__range) or increase(lanekeeper_changes_total{workspace=~\"$workspace\", outcome=~\"Merged|MergedUnverified\"}[$__range])) > 0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        },
        {
          "id": 35,
          "type": "stat",
          "title": "Merged unverified",
          "description": "Pull requests that were merged without a green gate.",
          "gridPos": {"h": 4, "w": 5, "x": 19, "y": 54},
          "datasource": {"type": "prometheus", "uid": "${datasource}"},
          "targets": [
            {
              "refId": "A",
              "expr": "round(sum(max_over_time(lanekeeper_changes_total{workspace=~\"$workspace\", outcome=\"MergedUnverified\"}[$__range]) unless last_over_time(lanekeeper_changes_total{workspace=~\"$workspace\", outcome=\"MergedUnverified\"}[1h] offset $__range) or increase(lanekeeper_changes_total{workspace=~\"$workspace\", outcome=\"MergedUnverified\"}[$__range]))) or vector(0)",
              "instant": true,
              "range": false
            }
          ],
          "fieldConfig": {
            "defaults": {
              "unit": "short",
              "min": 0,
              "color": {"mode": "thresholds"},
              "thresholds": {
                "mode": "absolute",
                "steps": [
                  {"color": "text", "value": null},
                  {"color": "orange", "value": 1}
                ]
              }
            },
            "overrides": []
          },
          "options": {
            "reduceOptions": {"calcs": ["lastNotNull"], "fields": "", "values": false},
            "colorMode": "value",
            "graphMode": "none"
          }
        }
      ]
    }
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
    grafana_dashboard: "1"
  name: lanekeeper-grafana-dashboard
  namespace: lanekeeper-system
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/component: metrics
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-metrics
  namespace: lanekeeper-system
spec:
  clusterIP: None
  ports:
  - name: metrics
    port: 8080
    targetPort: metrics
  selector:
    app.kubernetes.io/component: manager
    app.kubernetes.io/name: lanekeeper
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper
  namespace: lanekeeper-system
spec:
  groups:
  - name: lanekeeper
    rules:
    - alert: LanekeeperHasNoLeader
      annotations:
        description: Lanes do not move without a leader. Look at the manager's pods
          and their logs.
        summary: No manager leads, or none can be scraped.
      expr: absent(leader_election_master_status{name="lanekeeper-manager"} == 1)
      for: 5m
      labels:
        severity: critical
    - alert: LanekeeperReconcileErrors
      annotations:
        description: The manager's log names the lane and the error.
        summary: The manager keeps failing to move a lane.
      expr: sum(rate(controller_runtime_reconcile_errors_total{controller="agentlane"}[5m]))
        > 0
      for: 15m
      labels:
        severity: warning
    - alert: LanekeeperLaneUnsealed
      annotations:
        description: The manager's log and the NotSealed Events name the lane and
          the cause.
        summary: A lane was deleted without its audit record.
      expr: |-
        sum (
          max_over_time(lanekeeper_unsealed_lanes_total[1h])
            unless last_over_time(lanekeeper_unsealed_lanes_total[1h] offset 1h)
          or increase(lanekeeper_unsealed_lanes_total[1h])
        ) > 0
      labels:
        severity: critical
    - alert: LanekeeperCheckBypassed
      annotations:
        description: The Evidence of {{ $labels.check }} in {{ $labels.workspace }}
          says who and why. Have the lane verified afterwards.
        summary: A person bypassed a check.
      expr: |-
        sum by (workspace, check) (
          max_over_time(lanekeeper_bypasses_total[1h])
            unless last_over_time(lanekeeper_bypasses_total[1h] offset 1h)
          or increase(lanekeeper_bypasses_total[1h])
        ) > 0
      labels:
        severity: warning
    - alert: LanekeeperMergedUnverified
      annotations:
        description: 'Require lanekeeper/gate on the branch. To see which lane it
          was, run: kubectl lane list -n {{ $labels.workspace }}'
        summary: A pull request was merged without a green gate.
      expr: |-
        sum by (workspace) (
          max_over_time(lanekeeper_changes_total{outcome="MergedUnverified"}[1h])
            unless last_over_time(lanekeeper_changes_total{outcome="MergedUnverified"}[1h] offset 1h)
          or increase(lanekeeper_changes_total{outcome="MergedUnverified"}[1h])
        ) > 0
      labels:
        severity: warning
    - alert: LanekeeperNoAnswers
      annotations:
        description: Look at the Evidence with the result Error in {{ $labels.workspace
          }}, and at the nodes and the gateway.
        summary: Checks end without a verdict.
      expr: |-
        sum by (workspace) (
          max_over_time(lanekeeper_evidence_total{result="Error"}[1h])
            unless last_over_time(lanekeeper_evidence_total{result="Error"}[1h] offset 1h)
          or increase(lanekeeper_evidence_total{result="Error"}[1h])
        ) >= 3
      labels:
        severity: warning
    - alert: LanekeeperLaneBlocked
      annotations:
        description: 'To see what it needs, run: kubectl lane list -n {{ $labels.workspace
          }}'
        summary: A lane has been blocked for over an hour.
      expr: max by (workspace) (lanekeeper_longest_phase_seconds{phase="Blocked"})
        > 3600
      labels:
        severity: warning
    - alert: LanekeeperQueueSlow
      annotations:
        description: Finish or cancel the lanes ahead of it in {{ $labels.workspace
          }}, or raise the contract's pace.
        summary: A lane has queued for over an hour.
      expr: max by (workspace) (lanekeeper_longest_wait_seconds{wait="queue"}) > 3600
      labels:
        severity: warning
    - alert: LanekeeperReviewOverdue
      annotations:
        description: 'To see whose, run: kubectl lane list -n {{ $labels.workspace
          }}'
        summary: A lane has waited over a day for a sign-off.
      expr: max by (workspace) (lanekeeper_longest_wait_seconds{wait="review"}) >
        86400
      labels:
        severity: info
    - alert: LanekeeperCheckFlaky
      annotations:
        description: Repair {{ $labels.check }} in {{ $labels.workspace }}, or add
          what it depends on to its inputs.
        summary: A check gave another result for the same inputs.
      expr: |-
        sum by (workspace, check) (
          max_over_time(lanekeeper_flaky_checks_total[1h])
            unless last_over_time(lanekeeper_flaky_checks_total[1h] offset 1h)
          or increase(lanekeeper_flaky_checks_total[1h])
        ) > 0
      labels:
        severity: info
    - alert: LanekeeperVerificationsSlow
      annotations:
        description: Agents in {{ $labels.workspace }} wait long for feedback. Give
          the checks narrower inputs, so that more results are reused.
        summary: Five verifications in an hour took over 30 seconds.
      expr: |-
        sum by (workspace) (
          max_over_time(lanekeeper_slow_verifications_total[1h])
            unless last_over_time(lanekeeper_slow_verifications_total[1h] offset 1h)
          or increase(lanekeeper_slow_verifications_total[1h])
        ) >= 5
      labels:
        severity: info
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper
  namespace: lanekeeper-system
spec:
  endpoints:
  - interval: 30s
    path: /metrics
    port: metrics
  selector:
    matchLabels:
      app.kubernetes.io/component: metrics
      app.kubernetes.io/name: lanekeeper
