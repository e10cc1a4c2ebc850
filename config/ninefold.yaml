# yaml-language-server: $schema=../ninefold.schema.json
# Three suites, one for each level, over the rule-based assistant in examples/. `npm run example` serves it.

defaults:
  owner: sales-ai on-call
  runbook: docs/runbook.md
  evaluators: [expected, facts]
  facts:
    entities:
      Alderwick Foods Canada: { parent: Alderwick Foods }
      Dunmarrow Energy Services: { parent: Dunmarrow Energy }
      Kestrelwood Air Cargo: { parent: Kestrelwood Air }
    sources:
      books: { type: module, module: ../examples/sales-assistant/books.ts }
  target:
    type: http
    url: http://127.0.0.1:${SALES_PORT:-8080}/invocations
    timeout_seconds: 30

suites:
  - name: account-resolver
    level: tool
    golden: golden/account-resolver.jsonl
    evaluators: [expected]
    target:
      body: { prompt: "{{input}}", component: resolver }

  - name: performance-agent
    level: agent
    golden: golden/performance-agent.jsonl
    target:
      body: { prompt: "{{input}}", component: performance }

  - name: sales-assistant
    level: multi-agent
    golden: golden/sales-assistant.jsonl
    evaluators: [expected, facts, ../examples/evaluators/no-internal-ids.ts]
    target:
      body: { prompt: "{{input}}", messages: "{{messages}}", session_attributes: "{{session_attributes}}" }
    identities:
      east-rep:
        session_attributes: { territory: east }

# US dollars per million tokens. These are made up, like the assistant's token counts.
prices:
  rule-based: { input: 3, output: 15 }

environments:
  # Deploys the example too, into whichever account your credentials are for.
  dev:
    region: us-east-1
    defaults:
      target: { type: lambda, function: ninefold-dev-example-agent }
    aws:
      transcript_retention_days: 14

  # The accounts, ARNs and addresses below are placeholders for your own.
  staging:
    account: "111122223333"
    region: us-east-1
    defaults:
      target:
        type: agentcore
        runtime_arn: arn:aws:bedrock-agentcore:us-east-1:111122223333:runtime/sales_assistant-EXAMPLE123
        qualifier: staging
    aws:
      alerts:
        tickets: { email: [sales-ai@example.com] }

  prod:
    account: "444455556666"
    region: us-east-1
    defaults:
      target:
        type: agentcore
        runtime_arn: arn:aws:bedrock-agentcore:us-east-1:444455556666:runtime/sales_assistant-EXAMPLE456
        qualifier: prod
    aws:
      warehouse: { type: serverless }
      alerts:
        pager: { https: ["${secretsmanager:ninefold/prod/pager-url}"] }
        tickets: { email: [sales-ai@example.com] }
