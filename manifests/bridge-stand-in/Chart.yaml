apiVersion: v2
name: bridge-stand-in
description: A stand-in that imitates the published behaviour of Britive Bridge's chart. It is not Bridge.
version: 2.1.0
appVersion: v2.3.0
