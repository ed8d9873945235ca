apiVersion: v2
name: objects
description: Installs the objects in its values as they are, so that any manifests can be an Argo Application.
version: 1.0.0
