apiVersion: v2
name: signalbox
description: See what a Kubernetes networking change will do before you apply it.
type: application
version: 0.2.0
appVersion: 0.2.0
