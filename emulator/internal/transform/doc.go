// Package transform runs a template's transforms: AWS::Include, AWS::LanguageExtensions,
// AWS::SecretsManager, users' macros and, through AWS's translator, AWS::Serverless. Start at Run.
package transform
