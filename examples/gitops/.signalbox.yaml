# This file marks the top of the repository. Signalbox finds both clusters by itself.
version: 1
kubeVersion: "1.34"
