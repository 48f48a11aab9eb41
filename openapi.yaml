info:
  description: 'Measures how much OCR errors damage part-of-speech tagging, and says whether a page is good enough
    to use.


    Every POST takes JSON or `multipart/form-data` with the same fields. Rates are fractions. Offsets count Unicode
    code points, end exclusive.'
  title: tagstress
  version: 0.1.0
security:
- {}
- token: []
paths:
  /v1/sensitivity:
    post:
      operationId: sensitivity
      summary: Measure how fast tag errors grow with character errors
      tags:
      - measuring
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Swept'
            text/html:
              schema:
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
      parameters:
      - name: output
        in: query
        description: The form of the result. The Accept header or the field `output` can say so too.
        schema:
          type: string
          enum:
          - json
          - html
          - svg
          - csv
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SensitivityRequest'
            example:
              gold: 'The/DT old/JJ map/NN shows/VBZ a/DT harbour/NN that/WDT is/VBZ no/RB longer/RBR there/RB ./.

                Two/CD clerks/NNS copied/VBD the/DT register/NN by/IN hand/NN in/IN 1871/CD ./.

                Nobody/NN knows/VBZ who/WP drew/VBD the/DT small/JJ ship/NN in/IN the/DT corner/NN ./.

                We/PRP will/MD scan/VB the/DT remaining/VBG volumes/NNS before/IN the/DT winter/NN ./.

                '
              taggers:
              - vote
              - robust
              rates:
              - 0
              - 0.05
              - 0.1
              trials: 10
              seed: 1
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/SensitivityRequest'
  /v1/sensitivity/fit:
    post:
      operationId: sensitivity_fit
      summary: Fit lines to error rates measured elsewhere
      tags:
      - measuring
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Fitted'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FitRequest'
            example:
              rates:
              - 0
              - 0.04
              - 0.12
              error_rates:
                brill:
                - 0.066
                - 0.14
                - 0.262
                voting:
                - 0.05
                - 0.14
                - 0.276
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/FitRequest'
  /v1/gate:
    post:
      operationId: gate
      summary: Judge whether a page is good enough, with or without its true text
      tags:
      - measuring
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Gated'
            text/html:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
      parameters:
      - name: output
        in: query
        description: The form of the result. The Accept header or the field `output` can say so too.
        schema:
          type: string
          enum:
          - json
          - html
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GateRequest'
            example:
              text: Tbe old rnap shows a harbour tliat is no longer there. Two clerks copied thc register by hand
                in 1871. Nobody knows who drew the srnall ship inthe corner. We will scan the remaining vo lumes
                before the winter.
              max_cer: 0.02
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/GateRequest'
  /v1/evaluate:
    post:
      operationId: evaluate
      summary: Score taggers against gold, on clean text or on OCR
      tags:
      - measuring
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evaluated'
            text/html:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
      parameters:
      - name: output
        in: query
        description: The form of the result. The Accept header or the field `output` can say so too.
        schema:
          type: string
          enum:
          - json
          - html
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EvaluateRequest'
            example:
              gold: 'The/DT old/JJ map/NN shows/VBZ a/DT harbour/NN that/WDT is/VBZ no/RB longer/RBR there/RB ./.

                Two/CD clerks/NNS copied/VBD the/DT register/NN by/IN hand/NN in/IN 1871/CD ./.

                Nobody/NN knows/VBZ who/WP drew/VBD the/DT small/JJ ship/NN in/IN the/DT corner/NN ./.

                We/PRP will/MD scan/VB the/DT remaining/VBG volumes/NNS before/IN the/DT winter/NN ./.

                '
              ocr: Tbe old rnap shows a harbour tliat is no longer there. Two clerks copied thc register by hand
                in 1871. Nobody knows who drew the srnall ship inthe corner. We will scan the remaining vo lumes
                before the winter.
              taggers:
              - vote
              - robust
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/EvaluateRequest'
  /v1/compare:
    post:
      operationId: compare
      summary: Test whether a new engine or tagger is worse than the baseline
      tags:
      - measuring
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Compared'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CompareRequest'
            example:
              gold: 'The/DT old/JJ map/NN shows/VBZ a/DT harbour/NN that/WDT is/VBZ no/RB longer/RBR there/RB ./.

                Two/CD clerks/NNS copied/VBD the/DT register/NN by/IN hand/NN in/IN 1871/CD ./.

                Nobody/NN knows/VBZ who/WP drew/VBD the/DT small/JJ ship/NN in/IN the/DT corner/NN ./.

                We/PRP will/MD scan/VB the/DT remaining/VBG volumes/NNS before/IN the/DT winter/NN ./.

                '
              baseline:
                tagger: vote
              candidate:
                tagger: vote
                ocr: Tbe old rnap shows a harbour tliat is no longer there. Two clerks copied thc register by hand
                  in 1871. Nobody knows who drew the srnall ship inthe corner. We will scan the remaining vo lumes
                  before the winter.
              tolerance: 0.01
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CompareRequest'
  /v1/tag:
    post:
      operationId: tag
      summary: Tag text, tokens or an OCR file
      tags:
      - measuring
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tagged'
            text/x-conllu:
              schema:
                type: string
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
      parameters:
      - name: output
        in: query
        description: The form of the result. The Accept header or the field `output` can say so too.
        schema:
          type: string
          enum:
          - json
          - conllu
          - tagged
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TagRequest'
            example:
              text: Tbe old rnap shows a harbour that isn't there.
              taggers:
              - robust
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/TagRequest'
  /v1/vote:
    post:
      operationId: vote
      summary: Combine taggings by weighted majority
      tags:
      - measuring
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Voted'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VoteRequest'
            example:
              predictions:
                a:
                - - DT
                  - NN
                b:
                - - DT
                  - VB
                c:
                - - IN
                  - NN
              weights:
                a: 1.1
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/VoteRequest'
  /v1/corrupt:
    post:
      operationId: corrupt
      summary: Damage text at a known character error rate
      tags:
      - measuring
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Corrupted'
            text/x-conllu:
              schema:
                type: string
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
      parameters:
      - name: output
        in: query
        description: The form of the result. The Accept header or the field `output` can say so too.
        schema:
          type: string
          enum:
          - json
          - conllu
          - tagged
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CorruptRequest'
            example:
              text: The old map shows a harbour that is no longer there.
              cer: 0.1
              noise: ocr
              seed: 1
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CorruptRequest'
  /v1/noise/learn:
    post:
      operationId: noise_learn
      summary: Learn a noise profile from OCR output and its true text
      tags:
      - measuring
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Learned'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LearnRequest'
            example:
              pairs:
              - ocr: Tbe comer of the map is tom.
                truth: The corner of the map is torn.
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/LearnRequest'
  /v1/cer:
    post:
      operationId: cer
      summary: Measure character and word error rates
      tags:
      - measuring
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Measured'
            text/html:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '406':
          $ref: '#/components/responses/Problem406'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '415':
          $ref: '#/components/responses/Problem415'
        '422':
          $ref: '#/components/responses/Problem422'
        '503':
          $ref: '#/components/responses/Problem503'
      parameters:
      - name: output
        in: query
        description: The form of the result. The Accept header or the field `output` can say so too.
        schema:
          type: string
          enum:
          - json
          - html
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CerRequest'
            example:
              reference: The old map shows a harbour that is no longer there. Two clerks copied the register by
                hand in 1871. Nobody knows who drew the small ship in the corner. We will scan the remaining volumes
                before the winter.
              hypothesis: Tbe old rnap shows a harbour tliat is no longer there. Two clerks copied thc register
                by hand in 1871. Nobody knows who drew the srnall ship inthe corner. We will scan the remaining
                vo lumes before the winter.
          multipart/form-data:
            schema:
              $ref: '#/components/schemas/CerRequest'
  /v1/taggers:
    get:
      operationId: taggers
      summary: List the taggers, with their training data and measured figures
      tags:
      - measuring
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Taggers'
        '401':
          $ref: '#/components/responses/Problem401'
  /healthz:
    get:
      operationId: healthz
      summary: Liveness
      tags:
      - operating
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '401':
          $ref: '#/components/responses/Problem401'
  /readyz:
    get:
      operationId: readyz
      summary: 'Readiness: the service answers only once its models are warm'
      tags:
      - operating
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '401':
          $ref: '#/components/responses/Problem401'
  /metrics:
    get:
      operationId: metrics
      summary: Prometheus metrics of all workers
      tags:
      - operating
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Problem401'
  /openapi.json:
    get:
      operationId: openapi_json
      summary: This document
      tags:
      - operating
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
        '401':
          $ref: '#/components/responses/Problem401'
openapi: 3.1.0
components:
  schemas:
    Problem:
      title: Problem
      description: '`detail` says where the fault is, what was received and what is allowed.'
      type: object
      properties:
        detail:
          type: string
        request_id:
          type: string
        status:
          type: integer
        title:
          type: string
        type:
          type: string
      required:
      - detail
      - request_id
      - status
      - title
      - type
    Health:
      title: Health
      type: object
      properties:
        status:
          type: string
        version:
          type: string
      required:
      - status
      - version
    Taggers:
      title: Taggers
      description: '`default` is the one that `/v1/tag` uses if none is named.'
      type: object
      properties:
        default:
          type: string
        seed:
          type: integer
        signature:
          type: string
        taggers:
          type: array
          items:
            $ref: '#/components/schemas/TaggerCard'
      required:
      - default
      - seed
      - signature
      - taggers
    TaggerCard:
      title: TaggerCard
      description: '`ies` is under uniform noise and `ies_ocr` the mean under real engines'' noise, on the corpus
        `measured_on`.'
      type: object
      properties:
        clean_error_rate:
          anyOf:
          - type: number
          - type: 'null'
        description:
          type: string
        digest:
          type: string
        ies:
          anyOf:
          - type: number
          - type: 'null'
        ies_ocr:
          anyOf:
          - type: number
          - type: 'null'
        licence:
          type: string
        measured_on:
          anyOf:
          - type: string
          - type: 'null'
        name:
          type: string
        tagset:
          type: string
        training_data:
          type: array
          items:
            $ref: '#/components/schemas/TrainingData'
      required:
      - clean_error_rate
      - description
      - digest
      - ies
      - ies_ocr
      - licence
      - measured_on
      - name
      - tagset
      - training_data
    TrainingData:
      title: TrainingData
      type: object
      properties:
        credit:
          type: string
        licence:
          type: string
        name:
          type: string
      required:
      - credit
      - licence
      - name
    Swept:
      title: Swept
      description: '`examples` are a few damaged sentences, as in the paper''s Table 1.'
      type: object
      properties:
        confidence:
          type: number
        examples:
          $ref: '#/components/schemas/Details'
        gold_format:
          type: string
        rankings:
          $ref: '#/components/schemas/Rankings'
        resampled:
          type: string
        results:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Curve'
        seed:
          type: integer
        sentences:
          type: integer
        signature:
          type: string
        tagset:
          type: string
        tokens:
          type: integer
        voting:
          anyOf:
          - $ref: '#/components/schemas/Voting'
          - type: 'null'
      required:
      - confidence
      - gold_format
      - rankings
      - resampled
      - results
      - seed
      - sentences
      - signature
      - tagset
      - tokens
      - voting
    Details:
      title: Details
      description: 'Lists that follow the gold''s sentences and tokens.


        `ocr` is the token credited to each, or null. An outcome is `right` or one of the causes; `wrong` where

        there is no result on clean text to tell the cause by.'
      type: object
      properties:
        ocr:
          type: array
          items:
            type: array
            items:
              anyOf:
              - type: string
              - type: 'null'
        outcomes:
          type: object
          additionalProperties:
            type: array
            items:
              type: array
              items:
                type: string
        predicted:
          type: object
          additionalProperties:
            type: array
            items:
              type: array
              items:
                type: string
        tags:
          type: array
          items:
            type: array
            items:
              type: string
        tokens:
          type: array
          items:
            type: array
            items:
              type: string
      required:
      - ocr
      - outcomes
      - predicted
      - tags
      - tokens
    Rankings:
      title: Rankings
      description: The two orders of the paper's Table 3, best first.
      type: object
      properties:
        by_clean_error_rate:
          type: array
          items:
            type: string
        by_ies:
          type: array
          items:
            type: string
      required:
      - by_clean_error_rate
      - by_ies
    Curve:
      title: Curve
      type: object
      properties:
        clean_error_rate:
          anyOf:
          - type: number
          - type: 'null'
        ies:
          type: number
        ies_interval:
          anyOf:
          - type: array
            minItems: 2
            maxItems: 2
            items:
              type: number
          - type: 'null'
        intercept:
          type: number
        points:
          type: array
          items:
            $ref: '#/components/schemas/Point'
        r_squared:
          anyOf:
          - type: number
          - type: 'null'
      required:
      - clean_error_rate
      - ies
      - ies_interval
      - intercept
      - points
      - r_squared
    Point:
      title: Point
      description: '`cer` is the rate achieved and `rate` the one asked for. Counts add up over trials.'
      type: object
      properties:
        causes:
          anyOf:
          - $ref: '#/components/schemas/Causes'
          - type: 'null'
        cer:
          type: number
        characters:
          type: integer
        damaged_tokens:
          type: integer
        distance:
          type: integer
        error_rate:
          type: number
        errors:
          type: integer
        interval:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: number
        rate:
          anyOf:
          - type: number
          - type: 'null'
        tokens:
          type: integer
      required:
      - causes
      - cer
      - characters
      - damaged_tokens
      - distance
      - error_rate
      - errors
      - interval
      - rate
      - tokens
    Causes:
      title: Causes
      description: 'Counts of gold tokens, against the result on clean text: errors = clean + direct + indirect
        - repaired.


        `trapped` (misread as another real word) and `segmentation` (split, merged or lost) are parts of `direct`.'
      type: object
      properties:
        clean:
          type: integer
        direct:
          type: integer
        indirect:
          type: integer
        repaired:
          type: integer
        segmentation:
          type: integer
        trapped:
          type: integer
      required:
      - clean
      - direct
      - indirect
      - repaired
      - segmentation
      - trapped
    Voting:
      title: Voting
      description: 'Where voting stops helping; null if it helps throughout the measured range.


        `break_even_cer` is where its fitted line first meets a member''s. `first_loss_cer` is the first point at

        which it is no better than its best member.'
      type: object
      properties:
        break_even_cer:
          anyOf:
          - type: number
          - type: 'null'
        first_loss_cer:
          anyOf:
          - type: number
          - type: 'null'
        gains:
          type: array
          items:
            $ref: '#/components/schemas/Gain'
        members:
          type: array
          items:
            type: string
        tagger:
          type: string
      required:
      - break_even_cer
      - first_loss_cer
      - gains
      - members
      - tagger
    Gain:
      title: Gain
      description: The best member's error rate less that of the vote; and the same as a share of the member's.
      type: object
      properties:
        best_member:
          type: string
        cer:
          type: number
        gain:
          type: number
        relative_gain:
          anyOf:
          - type: number
          - type: 'null'
      required:
      - best_member
      - cer
      - gain
      - relative_gain
    Fitted:
      title: Fitted
      type: object
      properties:
        rankings:
          $ref: '#/components/schemas/Rankings'
        results:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Line'
        seed:
          type: integer
        signature:
          type: string
        voting:
          anyOf:
          - $ref: '#/components/schemas/Voting'
          - type: 'null'
      required:
      - rankings
      - results
      - seed
      - signature
      - voting
    Line:
      title: Line
      description: '`ies`, the Input Error Sensitivity, is the slope of tag error rate on character error rate.'
      type: object
      properties:
        clean_error_rate:
          anyOf:
          - type: number
          - type: 'null'
        ies:
          type: number
        ies_interval:
          anyOf:
          - type: array
            minItems: 2
            maxItems: 2
            items:
              type: number
          - type: 'null'
        intercept:
          type: number
        r_squared:
          anyOf:
          - type: number
          - type: 'null'
      required:
      - clean_error_rate
      - ies
      - ies_interval
      - intercept
      - r_squared
    Gated:
      title: Gated
      description: 'A document fails if a page or the whole does, and passes only if all pages do.


        `suspects` has the likeliest of `suspect_count`.

        Offsets count into the text as sent; for tokens or a file with markup, into `text`.'
      type: object
      properties:
        added_error_rate:
          $ref: '#/components/schemas/Estimate'
        cer:
          $ref: '#/components/schemas/Estimate'
        changed_tags:
          anyOf:
          - $ref: '#/components/schemas/ChangedTags'
          - type: 'null'
        characters:
          type: integer
        format:
          type: string
        ies:
          anyOf:
          - type: number
          - type: 'null'
        measured:
          type: boolean
        pages:
          type: array
          items:
            $ref: '#/components/schemas/Page'
        reason:
          type: string
        seed:
          type: integer
        signature:
          type: string
        suspect_count:
          type: integer
        suspects:
          type: array
          items:
            $ref: '#/components/schemas/Suspect'
        text:
          type: string
        verdict:
          enum:
          - fail
          - inconclusive
          - pass
      required:
      - added_error_rate
      - cer
      - changed_tags
      - characters
      - format
      - ies
      - measured
      - pages
      - reason
      - seed
      - signature
      - suspect_count
      - suspects
      - verdict
    Estimate:
      title: Estimate
      description: Both are null where nothing can be said.
      type: object
      properties:
        interval:
          anyOf:
          - type: array
            minItems: 2
            maxItems: 2
            items:
              type: number
          - type: 'null'
        value:
          anyOf:
          - type: number
          - type: 'null'
      required:
      - interval
      - value
    ChangedTags:
      title: ChangedTags
      description: Tokens of the reference that the tagger tags otherwise in the OCR.
      type: object
      properties:
        changed:
          type: integer
        rate:
          anyOf:
          - type: number
          - type: 'null'
        tokens:
          type: integer
      required:
      - changed
      - rate
      - tokens
    Page:
      title: Page
      description: Pages count from 1.
      type: object
      properties:
        added_error_rate:
          $ref: '#/components/schemas/Estimate'
        cer:
          $ref: '#/components/schemas/Estimate'
        characters:
          type: integer
        ies:
          anyOf:
          - type: number
          - type: 'null'
        page:
          type: integer
        reason:
          type: string
        verdict:
          enum:
          - fail
          - inconclusive
          - pass
      required:
      - added_error_rate
      - cer
      - characters
      - ies
      - page
      - reason
      - verdict
    Suspect:
      title: Suspect
      description: A token that is more likely misread than not. The last three come from the OCR file, where it
        has them.
      type: object
      properties:
        box:
          type: array
          items:
            type: number
        end:
          type: integer
        engine_confidence:
          type: number
        id:
          type: string
        page:
          type: integer
        probability:
          type: number
        start:
          type: integer
        token:
          type: string
      required:
      - end
      - page
      - probability
      - start
      - token
    Evaluated:
      title: Evaluated
      description: '`cer` is `distance` over `characters`, of the tokens joined by spaces.'
      type: object
      properties:
        cer:
          anyOf:
          - type: number
          - type: 'null'
        characters:
          type: integer
        confidence:
          type: number
        damaged_tokens:
          type: integer
        details:
          $ref: '#/components/schemas/Details'
        distance:
          type: integer
        extra_tokens:
          type: integer
        gold_format:
          type: string
        lost_tokens:
          type: integer
        resampled:
          type: string
        results:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/TaggerScore'
        seed:
          type: integer
        sentences:
          type: integer
        signature:
          type: string
        tagset:
          type: string
        tokens:
          type: integer
      required:
      - cer
      - characters
      - confidence
      - damaged_tokens
      - distance
      - extra_tokens
      - gold_format
      - lost_tokens
      - resampled
      - results
      - seed
      - sentences
      - signature
      - tagset
      - tokens
    TaggerScore:
      title: TaggerScore
      description: '`causes` is null for predictions on OCR that come without `clean_predictions`.'
      type: object
      properties:
        causes:
          anyOf:
          - $ref: '#/components/schemas/Causes'
          - type: 'null'
        confusions:
          type: array
          items:
            $ref: '#/components/schemas/TagConfusion'
        error_rate:
          type: number
        errors:
          type: integer
        interval:
          type: array
          minItems: 2
          maxItems: 2
          items:
            type: number
        per_tag:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/TagScore'
        tokens:
          type: integer
      required:
      - causes
      - confusions
      - error_rate
      - errors
      - interval
      - per_tag
      - tokens
    TagConfusion:
      title: TagConfusion
      type: object
      properties:
        count:
          type: integer
        gold:
          type: string
        predicted:
          type: string
      required:
      - count
      - gold
      - predicted
    TagScore:
      title: TagScore
      type: object
      properties:
        correct:
          type: integer
        gold:
          type: integer
        precision:
          anyOf:
          - type: number
          - type: 'null'
        predicted:
          type: integer
        recall:
          anyOf:
          - type: number
          - type: 'null'
      required:
      - correct
      - gold
      - precision
      - predicted
      - recall
    Compared:
      title: Compared
      description: '`difference` is the candidate''s error rate less the baseline''s. `p_value` is two-sided, against
        none.'
      type: object
      properties:
        baseline:
          $ref: '#/components/schemas/System'
        candidate:
          $ref: '#/components/schemas/System'
        confidence:
          type: number
        difference:
          type: number
        gold_format:
          type: string
        interval:
          anyOf:
          - type: array
            minItems: 2
            maxItems: 2
            items:
              type: number
          - type: 'null'
        p_value:
          type: number
        reason:
          type: string
        resampled:
          type: string
        seed:
          type: integer
        sentences:
          type: integer
        signature:
          type: string
        tags:
          type: array
          items:
            $ref: '#/components/schemas/TagChange'
        tagset:
          type: string
        tokens:
          type: integer
        tolerance:
          type: number
        verdict:
          enum:
          - fail
          - inconclusive
          - pass
      required:
      - baseline
      - candidate
      - confidence
      - difference
      - gold_format
      - interval
      - p_value
      - reason
      - resampled
      - seed
      - sentences
      - signature
      - tags
      - tagset
      - tokens
      - tolerance
      - verdict
    System:
      title: System
      type: object
      properties:
        cer:
          anyOf:
          - type: number
          - type: 'null'
        error_rate:
          type: number
        errors:
          type: integer
      required:
      - cer
      - error_rate
      - errors
    TagChange:
      title: TagChange
      description: Errors on the gold tokens of one tag. The differences of all tags add up to the whole.
      type: object
      properties:
        baseline_errors:
          type: integer
        candidate_errors:
          type: integer
        difference:
          type: number
        tag:
          type: string
      required:
      - baseline_errors
      - candidate_errors
      - difference
      - tag
    Tagged:
      title: Tagged
      description: 'For `text` or `document`, `sentences` are the tokens and `offsets` their starts and ends.


        Offsets count into the text as sent; for a file with markup, into `text`.'
      type: object
      properties:
        confidences:
          type: object
          additionalProperties:
            type: array
            items:
              type: array
              items:
                type: number
        format:
          type: string
        offsets:
          type: array
          items:
            type: array
            items:
              type: array
              minItems: 2
              maxItems: 2
              items:
                type: integer
        seed:
          type: integer
        sentences:
          type: array
          items:
            type: array
            items:
              type: string
        signature:
          type: string
        tags:
          type: object
          additionalProperties:
            type: array
            items:
              type: array
              items:
                type: string
        text:
          type: string
      required:
      - seed
      - signature
      - tags
    Voted:
      title: Voted
      type: object
      properties:
        seed:
          type: integer
        signature:
          type: string
        tags:
          type: array
          items:
            type: array
            items:
              type: string
      required:
      - seed
      - signature
      - tags
    Corrupted:
      title: Corrupted
      description: 'The damaged copy, shaped as sent; a `document` comes back as `text`. `cer` is the rate achieved.


        The offsets of `edits` count into the text as sent, or into the tokens joined by single spaces.'
      type: object
      properties:
        cer:
          anyOf:
          - type: number
          - type: 'null'
        characters:
          type: integer
        distance:
          type: integer
        edits:
          type: array
          items:
            $ref: '#/components/schemas/Edit'
        format:
          type: string
        gold:
          type: array
          items:
            $ref: '#/components/schemas/GoldSentence'
        seed:
          type: integer
        sentences:
          type: array
          items:
            type: array
            items:
              type: string
        signature:
          type: string
        text:
          type: string
      required:
      - cer
      - characters
      - distance
      - seed
      - signature
    Edit:
      title: Edit
      type: object
      properties:
        distance:
          type: integer
        end:
          type: integer
        from:
          type: string
        start:
          type: integer
        to:
          type: string
      required:
      - distance
      - end
      - from
      - start
      - to
    GoldSentence:
      title: GoldSentence
      type: object
      properties:
        tags:
          type: array
          items:
            type: string
        tokens:
          type: array
          items:
            type: string
      required:
      - tags
      - tokens
    Learned:
      title: Learned
      description: '`profile` is what any `noise` field accepts. `cer` is that of the pairs.'
      type: object
      properties:
        cer:
          anyOf:
          - type: number
          - type: 'null'
        characters:
          type: integer
        distance:
          type: integer
        pairs:
          type: integer
        profile:
          type: object
        seed:
          type: integer
        signature:
          type: string
      required:
      - cer
      - characters
      - distance
      - pairs
      - profile
      - seed
      - signature
    Measured:
      title: Measured
      description: '`cer` is `distance` over the reference''s `characters`; the three kinds of edit add up to the
        distance.'
      type: object
      properties:
        alignment:
          type: array
          items:
            $ref: '#/components/schemas/Stretch'
        cer:
          anyOf:
          - type: number
          - type: 'null'
        characters:
          type: integer
        confusions:
          type: array
          items:
            $ref: '#/components/schemas/CharacterConfusion'
        deletions:
          type: integer
        distance:
          type: integer
        format:
          type: string
        insertions:
          type: integer
        reference_format:
          type: string
        seed:
          type: integer
        signature:
          type: string
        substitutions:
          type: integer
        wer:
          anyOf:
          - type: number
          - type: 'null'
        word_edits:
          $ref: '#/components/schemas/WordEdits'
        words:
          type: integer
      required:
      - cer
      - characters
      - confusions
      - deletions
      - distance
      - format
      - insertions
      - reference_format
      - seed
      - signature
      - substitutions
      - wer
      - word_edits
      - words
    Stretch:
      title: Stretch
      description: 'A stretch of the two normalised texts: the same in both, or a run of edits.'
      type: object
      properties:
        hypothesis:
          type: string
        reference:
          type: string
      required:
      - hypothesis
      - reference
    CharacterConfusion:
      title: CharacterConfusion
      type: object
      properties:
        count:
          type: integer
        from:
          type: string
        to:
          type: string
      required:
      - count
      - from
      - to
    WordEdits:
      title: WordEdits
      type: object
      properties:
        deletions:
          type: integer
        insertions:
          type: integer
        substitutions:
          type: integer
      required:
      - deletions
      - insertions
      - substitutions
    Confusion:
      type: object
      properties:
        from:
          type: string
          pattern: ^(?:\S| ){1,4}$(?!\n)
        to:
          type: string
          pattern: ^(?:\S| ){0,8}$(?!\n)
        rate:
          type: number
          minimum: 0.0
          maximum: 1000.0
        inside:
          type: number
          minimum: 0.0
          maximum: 1000.0
        start:
          type: number
          minimum: 0.0
          maximum: 1000.0
        end:
          type: number
          minimum: 0.0
          maximum: 1000.0
        alone:
          type: number
          minimum: 0.0
          maximum: 1000.0
      required:
      - from
      - rate
      - to
      additionalProperties: false
    Profile:
      type: object
      properties:
        format:
          type: string
          enum:
          - tagstress-noise-profile
        version:
          type: integer
          minimum: 1
          maximum: 1
        word_spread:
          type: number
          minimum: 0.0
          maximum: 100.0
        line_spread:
          type: number
          minimum: 0.0
          maximum: 100.0
        length_factors:
          type: array
          minItems: 1
          maxItems: 12
          items:
            type: number
            minimum: 0.0
            maximum: 1000.0
        confusions:
          type: array
          minItems: 1
          maxItems: 10000
          items:
            $ref: '#/components/schemas/Confusion'
      required:
      - confusions
      - version
      additionalProperties: false
    Observation:
      type: object
      properties:
        ocr:
          anyOf:
          - type: string
            description: A file, or its contents.
          - type: array
            items:
              type: array
              items:
                type: string
          description: OCR output of the gold's text.
        format:
          type: string
          enum:
          - text
          - hocr
          - alto
          - page
          - tsv
          - conllu
          description: The format of `ocr`, if it is not to be recognised.
        predictions:
          type: object
          description: Your own tags for it.
          additionalProperties:
            type: array
            items:
              type: array
              items:
                type: string
        rate:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: 'A label: observations with the same one make one point, as trials do.'
      additionalProperties: false
    SensitivityRequest:
      type: object
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          description: Makes random draws repeatable. The reply gives the one used.
        taggers:
          type: array
          minItems: 0
          maxItems: 50
          description: Names from `/v1/taggers`.
          items:
            type: string
            minLength: 1
            maxLength: 100
        weights:
          type: object
          description: Changes the weights of `vote`. Another tagger joins by having one, and leaves with 0.
          additionalProperties:
            type: number
            minimum: 0.0
            maximum: 1000000.0
        gold:
          anyOf:
          - type: string
            description: A file, or its contents.
          - type: array
            items:
              type: object
              required:
              - tokens
              - tags
              additionalProperties: false
              properties:
                tokens:
                  type: array
                  items:
                    type: string
                tags:
                  type: array
                  items:
                    type: string
          description: 'Tagged sentences: a list, or CoNLL-U, word/TAG lines, or token and tag columns.'
        tagset:
          type: string
          enum:
          - penn
          - universal
          description: '`universal` scores CoNLL-U on its UPOS column.'
        confidence:
          type: number
          default: 0.95
          minimum: 0.5
          maximum: 0.999
          description: The level of intervals.
        rates:
          type: array
          minItems: 2
          maxItems: 200
          description: By default the paper's nine, from 0 to 0.12.
          items:
            type: number
            minimum: 0.0
            maximum: 1.0
        trials:
          type: integer
          minimum: 1
          maximum: 100
          description: Damaged copies at each rate; by default 1.
        noise:
          description: '`uniform` (the paper''s, and the default), `ocr` (realistic), or a profile.'
          anyOf:
          - type: string
            enum:
            - uniform
            - ocr
          - $ref: '#/components/schemas/Profile'
        observations:
          type: array
          minItems: 2
          maxItems: 200
          description: Your own copies, in place of `rates`. With a `rate` each, `noise` can sign them.
          items:
            $ref: '#/components/schemas/Observation'
        clean_predictions:
          type: object
          description: Your tags for the gold's tokens, if no observation has them.
          additionalProperties:
            type: array
            items:
              type: array
              items:
                type: string
        examples:
          type: boolean
          default: false
          description: Also give a few damaged sentences with their tags.
        output:
          type: string
          enum:
          - json
          - html
          - svg
          - csv
          description: The form of the result.
      required:
      - gold
      additionalProperties: false
    FitRequest:
      type: object
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          description: Makes random draws repeatable. The reply gives the one used.
        rates:
          type: array
          minItems: 2
          maxItems: 1000
          description: Character error rates.
          items:
            type: number
            minimum: 0.0
            maximum: 1.0
        error_rates:
          type: object
          description: Each tagger's error rate at each of them.
          additionalProperties:
            type: array
            minItems: 2
            maxItems: 1000
            items:
              type: number
              minimum: 0.0
              maximum: 1.0
        vote:
          type: string
          minLength: 1
          maxLength: 100
          description: The tagger that is the vote of the others; by default the one so named.
        confidence:
          type: number
          default: 0.95
          minimum: 0.5
          maximum: 0.999
          description: The level of intervals.
        output:
          type: string
          enum:
          - json
          description: The form of the result.
      required:
      - error_rates
      - rates
      additionalProperties: false
    GateRequest:
      type: object
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          description: Makes random draws repeatable. The reply gives the one used.
        text:
          type: string
          description: Plain text. Give exactly one of `text`, `sentences` and `document`.
        sentences:
          type: array
          items:
            type: array
            items:
              type: string
          description: Lists of tokens.
        document:
          type: string
          description: 'A file or its contents: plain text, hOCR, ALTO, PAGE, Tesseract TSV or CoNLL-U.'
        format:
          type: string
          enum:
          - text
          - hocr
          - alto
          - page
          - tsv
          - conllu
          description: The format of `document`, if it is not to be recognised.
        max_cer:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: The budget for the character error rate.
        max_added_error_rate:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: The budget for the tag errors that the OCR adds.
        reference:
          anyOf:
          - type: string
            description: A file, or its contents.
          - type: array
            items:
              type: array
              items:
                type: string
          description: The true text. Without it the error rate is estimated.
        reference_format:
          type: string
          enum:
          - text
          - hocr
          - alto
          - page
          - tsv
          - conllu
          description: The format of `reference`, if it is not to be recognised.
        tagger:
          type: string
          minLength: 1
          maxLength: 100
          description: Whose sensitivity turns character errors into tag errors; by default `vote`.
        ies:
          type: number
          minimum: 0.0
          maximum: 100.0
          description: Your own tagger's sensitivity, in place of that. It is used as it is.
        confidence:
          type: number
          default: 0.9
          minimum: 0.5
          maximum: 0.999
          description: The level of intervals.
        max_suspects:
          type: integer
          default: 1000
          minimum: 0
          maximum: 100000
          description: How many to list.
        output:
          type: string
          enum:
          - json
          - html
          description: The form of the result.
      additionalProperties: false
    EvaluateRequest:
      type: object
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          description: Makes random draws repeatable. The reply gives the one used.
        taggers:
          type: array
          minItems: 0
          maxItems: 50
          description: Names from `/v1/taggers`.
          items:
            type: string
            minLength: 1
            maxLength: 100
        weights:
          type: object
          description: Changes the weights of `vote`. Another tagger joins by having one, and leaves with 0.
          additionalProperties:
            type: number
            minimum: 0.0
            maximum: 1000000.0
        gold:
          anyOf:
          - type: string
            description: A file, or its contents.
          - type: array
            items:
              type: object
              required:
              - tokens
              - tags
              additionalProperties: false
              properties:
                tokens:
                  type: array
                  items:
                    type: string
                tags:
                  type: array
                  items:
                    type: string
          description: 'Tagged sentences: a list, or CoNLL-U, word/TAG lines, or token and tag columns.'
        tagset:
          type: string
          enum:
          - penn
          - universal
          description: '`universal` scores CoNLL-U on its UPOS column.'
        confidence:
          type: number
          default: 0.95
          minimum: 0.5
          maximum: 0.999
          description: The level of intervals.
        predictions:
          type: object
          description: Your own tags, for the tokens of `ocr` or else of `gold`.
          additionalProperties:
            type: array
            items:
              type: array
              items:
                type: string
        ocr:
          anyOf:
          - type: string
            description: A file, or its contents.
          - type: array
            items:
              type: array
              items:
                type: string
          description: OCR output of the gold's text. Its lines and sentences need not correspond to the gold's.
        format:
          type: string
          enum:
          - text
          - hocr
          - alto
          - page
          - tsv
          - conllu
          description: The format of `ocr`, if it is not to be recognised.
        clean_predictions:
          type: object
          description: Your tags for the gold's tokens, for `causes`.
          additionalProperties:
            type: array
            items:
              type: array
              items:
                type: string
        details:
          type: boolean
          default: false
          description: Also give the result for every token.
        output:
          type: string
          enum:
          - json
          - html
          description: The form of the result.
      required:
      - gold
      additionalProperties: false
    Side:
      type: object
      properties:
        ocr:
          anyOf:
          - type: string
            description: A file, or its contents.
          - type: array
            items:
              type: array
              items:
                type: string
          description: OCR output of the gold's text. Its lines and sentences need not correspond to the gold's.
        format:
          type: string
          enum:
          - text
          - hocr
          - alto
          - page
          - tsv
          - conllu
          description: The format of `ocr`, if it is not to be recognised.
        tagger:
          type: string
          minLength: 1
          maxLength: 100
        predictions:
          type: array
          items:
            type: array
            items:
              type: string
          description: Your own tags, for the tokens of `ocr` or else of `gold`.
      additionalProperties: false
    CompareRequest:
      type: object
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          description: Makes random draws repeatable. The reply gives the one used.
        gold:
          anyOf:
          - type: string
            description: A file, or its contents.
          - type: array
            items:
              type: object
              required:
              - tokens
              - tags
              additionalProperties: false
              properties:
                tokens:
                  type: array
                  items:
                    type: string
                tags:
                  type: array
                  items:
                    type: string
          description: 'Tagged sentences: a list, or CoNLL-U, word/TAG lines, or token and tag columns.'
        tagset:
          type: string
          enum:
          - penn
          - universal
          description: '`universal` scores CoNLL-U on its UPOS column.'
        confidence:
          type: number
          default: 0.95
          minimum: 0.5
          maximum: 0.999
          description: The level of intervals.
        baseline:
          $ref: '#/components/schemas/Side'
        candidate:
          $ref: '#/components/schemas/Side'
        tolerance:
          type: number
          default: 0.0
          minimum: 0.0
          maximum: 1.0
          description: The rise in tag error rate that is acceptable.
        output:
          type: string
          enum:
          - json
          description: The form of the result.
      required:
      - baseline
      - candidate
      - gold
      additionalProperties: false
    TagRequest:
      type: object
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          description: Makes random draws repeatable. The reply gives the one used.
        taggers:
          type: array
          minItems: 0
          maxItems: 50
          description: Names from `/v1/taggers`.
          items:
            type: string
            minLength: 1
            maxLength: 100
        weights:
          type: object
          description: Changes the weights of `vote`. Another tagger joins by having one, and leaves with 0.
          additionalProperties:
            type: number
            minimum: 0.0
            maximum: 1000000.0
        text:
          type: string
          description: Plain text. Give exactly one of `text`, `sentences` and `document`.
        sentences:
          type: array
          items:
            type: array
            items:
              type: string
          description: Lists of tokens.
        document:
          type: string
          description: 'A file or its contents: plain text, hOCR, ALTO, PAGE, Tesseract TSV or CoNLL-U.'
        format:
          type: string
          enum:
          - text
          - hocr
          - alto
          - page
          - tsv
          - conllu
          description: The format of `document`, if it is not to be recognised.
        tagset:
          type: string
          enum:
          - penn
          - universal
          description: By default the tagger's own.
        confidences:
          type: boolean
          default: false
          description: Also give the chance that each tag of `robust` is right.
        output:
          type: string
          enum:
          - json
          - conllu
          - tagged
          description: The form of the result.
      additionalProperties: false
    VoteRequest:
      type: object
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          description: Makes random draws repeatable. The reply gives the one used.
        predictions:
          type: object
          description: Each voter's tags, in any tag set.
          additionalProperties:
            type: array
            items:
              type: array
              items:
                type: string
        weights:
          type: object
          description: 1 where none is given. A tie goes to the heaviest voter, then to the name that sorts first.
          additionalProperties:
            type: number
            minimum: 0.0
            maximum: 1000000.0
        output:
          type: string
          enum:
          - json
          description: The form of the result.
      required:
      - predictions
      additionalProperties: false
    CorruptRequest:
      type: object
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          description: Makes random draws repeatable. The reply gives the one used.
        text:
          type: string
          description: Plain text. Give exactly one of `text`, `sentences` and `document`.
        sentences:
          type: array
          items:
            type: array
            items:
              type: string
          description: Lists of tokens.
        document:
          type: string
          description: 'A file or its contents: plain text, hOCR, ALTO, PAGE, Tesseract TSV or CoNLL-U.'
        format:
          type: string
          enum:
          - text
          - hocr
          - alto
          - page
          - tsv
          - conllu
          description: The format of `document`, if it is not to be recognised.
        gold:
          anyOf:
          - type: string
            description: A file, or its contents.
          - type: array
            items:
              type: object
              required:
              - tokens
              - tags
              additionalProperties: false
              properties:
                tokens:
                  type: array
                  items:
                    type: string
                tags:
                  type: array
                  items:
                    type: string
          description: 'Tagged sentences: a list, or CoNLL-U, word/TAG lines, or token and tag columns.'
        cer:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: The character error rate to reach.
        noise:
          description: '`uniform` (the paper''s, and the default), `ocr` (realistic), or a profile.'
          anyOf:
          - type: string
            enum:
            - uniform
            - ocr
          - $ref: '#/components/schemas/Profile'
        trial:
          type: integer
          default: 0
          minimum: 0
          maximum: 999
          description: Gives the copy that this trial of a sweep uses.
        edits:
          type: boolean
          default: false
          description: Also list the edits.
        output:
          type: string
          enum:
          - json
          - conllu
          - tagged
          description: The form of the result.
      required:
      - cer
      additionalProperties: false
    LearnRequest:
      type: object
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          description: Makes random draws repeatable. The reply gives the one used.
        pairs:
          anyOf:
          - type: string
            description: A file, or its contents.
          - type: array
            items:
              type: object
              required:
              - ocr
              - truth
              properties:
                ocr:
                  type: string
                truth:
                  type: string
          description: 'OCR output with its true text: a list, or a JSON Lines file. Other keys of a pair are passed
            over.'
        output:
          type: string
          enum:
          - json
          description: The form of the result.
      required:
      - pairs
      additionalProperties: false
    CerRequest:
      type: object
      properties:
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          description: Makes random draws repeatable. The reply gives the one used.
        reference:
          anyOf:
          - type: string
            description: A file, or its contents.
          - type: array
            items:
              type: array
              items:
                type: string
          description: The true text.
        hypothesis:
          anyOf:
          - type: string
            description: A file, or its contents.
          - type: array
            items:
              type: array
              items:
                type: string
          description: The OCR output.
        format:
          type: string
          enum:
          - text
          - hocr
          - alto
          - page
          - tsv
          - conllu
          description: The format of `hypothesis`, if it is not to be recognised.
        reference_format:
          type: string
          enum:
          - text
          - hocr
          - alto
          - page
          - tsv
          - conllu
          description: The format of `reference`, if it is not to be recognised.
        normalization:
          type: string
          default: nfc
          enum:
          - nfc
          - fold
          description: '`fold` also disregards ligatures, long s, and kinds of quote and dash.'
        alignment:
          type: boolean
          default: false
          description: Also give the alignment.
        output:
          type: string
          enum:
          - json
          - html
          description: The form of the result.
      required:
      - hypothesis
      - reference
      additionalProperties: false
  responses:
    Problem400:
      description: The body is not what its headers say.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem401:
      description: The service has a token, and it was not sent.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem406:
      description: The Accept header allows no form of this result.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem408:
      description: The body stopped coming.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem413:
      description: The body is past the limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem415:
      description: The body is neither JSON nor a multipart form.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem422:
      description: A field is wrong, or the input is past a limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem503:
      description: The request passed the deadline, or the worker's memory.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  securitySchemes:
    token:
      type: http
      scheme: bearer
